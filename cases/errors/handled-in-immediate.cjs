// title: After a handled exception in an immediate, the next one runs before any drain
// rules: throw-resumes-immediates
// needs: setImmediate, process.nextTick, process.on
// node: 12-
// always: output "caught", "b", "tick", "c"

process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  process.nextTick(() => console.log('tick'));
  throw new Error('handled');
});
setImmediate(() => console.log('b'));
setImmediate(() => console.log('c'));
