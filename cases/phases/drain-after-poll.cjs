// title: Ticks, then microtasks, run between an I/O callback and the check phase
// rules: drain-after-callback, tick-before-microtask
// needs: fs, setImmediate, process.nextTick
// node: 12-
// always: output "stat", "tick", "promise", "immediate"

require('fs').stat(__filename, () => {
  console.log('stat');
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
