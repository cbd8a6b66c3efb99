// title: A promise job from one import waits for the other modules
// rules: esm-evaluation-order, job-fifo
// node: 12.17-
// always: output "queues a job", "leaf", "entry", "job"

import './fixtures/queues-job.mjs';
import './fixtures/leaf.mjs';

console.log('entry');
