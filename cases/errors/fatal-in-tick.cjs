// title: An uncaught exception in a tick ends the process before the next tick
// rules: throw-fatal, throw-before-drain
// needs: process.nextTick
// node: 12-
// always: output "a", "b"
// exit: 1

process.nextTick(() => console.log('a'));
process.nextTick(() => {
  console.log('b');
  throw new Error('fatal');
});
process.nextTick(() => console.log('c'));
