// title: The callback of a port's close() waits for the promise jobs, and the loop waits for it
// rules: close-after-check, loop-alive
// needs: worker_threads
// always: output "job 1", "job 2", "job 3", "closed"

// Found by fuzzing: Deno 2.9.6 called it between the jobs.
const { MessageChannel } = require('node:worker_threads');

new MessageChannel().port1.close(() => console.log('closed'));
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'))
  .then(() => console.log('job 3'));
