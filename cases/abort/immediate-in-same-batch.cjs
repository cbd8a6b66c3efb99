// title: An immediate aborts the promised immediate behind it
// rules: abort-cancels-wait, immediate-clear
// needs: AbortController, setImmediate, timers/promises
// always: output "AbortError", "last"
const timers = require('timers/promises');

const controller = new AbortController();
setImmediate(() => controller.abort());
timers
  .setImmediate('resolved', { signal: controller.signal })
  .then(console.log, (error) => console.log(error.name));
setImmediate(() => console.log('last'));
