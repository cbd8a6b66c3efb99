// title: A handled exception in an I/O callback skips its drain
// rules: throw-ends-drain, drain-on-check
// needs: fs, setImmediate, process.nextTick, process.on
// node: 12-
// always: output "caught", "tick", "immediate" on node -26.10
// always: calmly output "caught", "immediate", "tick" on node 26.13-

process.on('uncaughtException', () => console.log('caught'));
require('fs').stat(__filename, () => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  throw new Error('handled');
});
