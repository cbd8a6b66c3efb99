// title: A promise job from one import waits for the other modules
// rules: esm-evaluation-order, job-fifo
// node: 14-
// always: output "queues a job", "leaf", "entry", "job"

import './fixtures/queues-job.mjs';
import './fixtures/leaf.mjs';

console.log('entry');
