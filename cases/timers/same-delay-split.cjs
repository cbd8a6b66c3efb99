// title: Two timers of the same delay may fall in different iterations
// rules: timer-same-delay-fifo, timer-fresh-clock
// needs: setTimeout, setImmediate
// node: 10-
// always: "a" before "b"
// sometimes: calmly output "a", "b", "immediate"
// sometimes: calmly output "a", "immediate", "b"

setTimeout(() => {
  console.log('a');
  setImmediate(() => console.log('immediate'));
}, 2);
setTimeout(() => console.log('b'), 2);
