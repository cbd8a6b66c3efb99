// title: A handled exception in an I/O callback skips its drain
// rules: throw-ends-drain, drain-on-check
// needs: fs, setTimeout, setImmediate, process.nextTick, process.on
// node: 12-
// always: output "start", "caught", "tick", "immediate" on node -26.2
// always: calmly output "start", "caught", "immediate", "tick" on node 26.5-

// The timer outlasts the V8 tasks that start-up can leave behind, each of which adds a drain.
process.on('uncaughtException', () => console.log('caught'));
console.log('start');
setTimeout(() => {
  require('fs').stat(__filename, () => {
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
    throw new Error('handled');
  });
}, 30);
