// title: A tick queued by a timer runs before the check phase
// rules: drain-after-callback
// needs: setTimeout, setImmediate, process.nextTick
// node: 10-
// always: output "timeout", "tick", "immediate"

setTimeout(() => {
  console.log('timeout');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
}, 1);
