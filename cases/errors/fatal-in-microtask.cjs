// title: An uncaught exception in a queueMicrotask callback ends the process before the next microtask
// rules: throw-before-drain, throw-fatal
// needs: queueMicrotask
// node: 12-
// always: output "a", "b"
// exit: 1

queueMicrotask(() => console.log('a'));
queueMicrotask(() => {
  console.log('b');
  throw new Error('fatal');
});
queueMicrotask(() => console.log('c'));
