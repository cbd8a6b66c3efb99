// title: Ticks and microtasks from a beforeExit listener run, but do not repeat the event
// rules: before-exit, drain-after-callback
// needs: process.nextTick, process.on
// node: 12-
// always: output "beforeExit", "tick", "promise", "exit"

process.on('exit', () => console.log('exit'));
let events = 0;
process.on('beforeExit', () => {
  console.log('beforeExit');
  if (++events > 1) return;
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
