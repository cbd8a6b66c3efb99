// title: Code resumed by a file promise is a microtask, so its promise jobs precede its ticks
// rules: tick-waits-for-microtasks, drain-after-io
// needs: fs/promises, process.nextTick
// always: output "promise", "tick"

const { stat } = require('node:fs/promises');

stat(__filename).then(() => {
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
});
