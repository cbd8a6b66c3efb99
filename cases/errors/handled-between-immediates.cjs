// title: After a handled exception in a tick between two immediates, the next one overtakes the other ticks
// rules: throw-resumes-immediates, throw-ends-drain
// needs: setImmediate, process.nextTick, process.on
// node: 12-
// always: output "caught", "b", "tick", "c"

process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  process.nextTick(() => {
    throw new Error('handled');
  });
  process.nextTick(() => console.log('tick'));
});
setImmediate(() => console.log('b'));
setImmediate(() => console.log('c'));
