// title: A delay above 2147483647 is a delay of 1
// rules: timer-delay-coercion, timer-same-delay-fifo
// needs: setTimeout
// node: 10-
// always: output "first", "too long", "infinite", "last"

setTimeout(() => console.log('first'), 1);
const timers = [
  setTimeout(() => console.log('too long'), 2 ** 31),
  setTimeout(() => console.log('infinite'), Infinity),
];
setTimeout(() => {
  console.log('last');
  timers.forEach((timer) => clearTimeout(timer)); // A runtime that waits fails, and does not hang.
}, 1);
