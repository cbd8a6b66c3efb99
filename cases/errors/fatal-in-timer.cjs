// title: An uncaught exception in a timer ends the process before the next timer
// rules: throw-fatal, timer-same-delay-fifo
// needs: setTimeout
// node: 12-
// always: output "a", "b"
// exit: 1

setTimeout(() => console.log('a'), 1);
setTimeout(() => {
  console.log('b');
  throw new Error('fatal');
}, 1);
setTimeout(() => console.log('c'), 1);
