// title: A sleep with an aborted signal is rejected from the start
// rules: abort-cancels-wait
// needs: AbortSignal, timers/promises
// always: output "AbortError", "job 1"
const { setTimeout } = require('timers/promises');

setTimeout(60000, null, { signal: AbortSignal.abort() }).catch((error) => console.log(error.name));
Promise.resolve()
  .then(() => console.log('job 1'));
