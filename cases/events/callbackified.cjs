// title: A callbackified function calls back after all promise jobs
// rules: callbackify-tick
// needs: util, setImmediate
// always: output "job 1", "job 2", "callback", "immediate"
const { callbackify } = require('util');

setImmediate(() => console.log('immediate'));
callbackify(async () => {})(() => console.log('callback'));
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'));
