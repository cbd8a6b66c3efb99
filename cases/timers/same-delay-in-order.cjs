// title: Timers of the same delay run in the order they were set
// rules: timer-same-delay-fifo
// needs: setTimeout
// node: 10-
// always: output "a", "b", "c", "d", "e"

for (const name of ['a', 'b', 'c', 'd', 'e']) setTimeout(() => console.log(name), 2);
