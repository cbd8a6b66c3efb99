// title: After a handled exception in a tick, the check phase drains first only up to Node 26.10
// rules: throw-ends-drain, drain-on-check
// needs: setImmediate, process.nextTick, process.on
// node: 12-
// always: output "caught", "tick", "immediate" on node -26.10
// always: calmly output "caught", "immediate", "tick" on node 26.13-

process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => console.log('immediate'));
process.nextTick(() => {
  throw new Error('handled');
});
process.nextTick(() => console.log('tick'));
