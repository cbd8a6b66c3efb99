// title: After a handled exception in a tick, the check phase drains first only up to Node 26.2
// rules: throw-ends-drain, drain-on-check
// needs: setTimeout, setImmediate, process.nextTick, process.on
// node: 12-
// always: output "start", "caught", "tick", "immediate" on node -26.2
// always: calmly output "start", "caught", "immediate", "tick" on node 26.5-

// The timer outlasts the V8 tasks that start-up can leave behind, each of which adds a drain.
process.on('uncaughtException', () => console.log('caught'));
console.log('start');
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => {
    throw new Error('handled');
  });
  process.nextTick(() => console.log('tick'));
}, 30);
