// title: A refreshed timer goes behind the others of its delay
// rules: timer-refresh, timer-same-delay-fifo
// needs: setTimeout
// node: 12-
// always: output "b", "a"

const a = setTimeout(() => console.log('a'), 2);
setTimeout(() => console.log('b'), 2);
a.refresh();
