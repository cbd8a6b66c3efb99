// title: An aborted sleep rejects in the sixth promise job
// rules: abort-cancels-wait
// needs: AbortController, timers/promises
// always: output "job 1", "job 2", "job 3", "job 4", "job 5", "AbortError", "job 6"
const { setTimeout } = require('timers/promises');

const controller = new AbortController();
setTimeout(60000, null, { signal: controller.signal }).catch((error) => console.log(error.name));
controller.abort();
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'))
  .then(() => console.log('job 3'))
  .then(() => console.log('job 4'))
  .then(() => console.log('job 5'))
  .then(() => console.log('job 6'));
