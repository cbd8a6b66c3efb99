// title: A timer of another delay may come between two of the same delay
// rules: timer-list-order, timer-same-delay-fifo
// needs: setTimeout
// node: 12-
// always: "a" before "b"
// always: "a" before "c"
// sometimes: calmly output "a", "c", "b"
// sometimes: calmly output "a", "b", "c"

setTimeout(() => console.log('a'), 1);
setTimeout(() => console.log('b'), 2);
setTimeout(() => console.log('c'), 1);
