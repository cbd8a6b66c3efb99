// title: Ticks and microtasks from a beforeExit listener run, but do not repeat the event
// rules: before-exit-needs-loop-work, before-exit, drain-after-callback
// needs: process.nextTick, process.on
// node: 12-
// always: output "beforeExit", "tick", "promise", "exit"

process.on('exit', () => console.log('exit'));
let events = 0;
process.on('beforeExit', () => {
  if (++events > 2) return; // A runtime that repeats the event fails, and does not hang.
  console.log('beforeExit');
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
