// title: A 2 ms timer may beat a 1 ms timer set just after it
// rules: timer-list-order, timer-fresh-clock
// needs: setTimeout
// node: 10-
// always: "2 ms" before "3 ms"
// always: "1 ms" before "3 ms"
// sometimes: calmly "1 ms" before "2 ms"
// sometimes: calmly "2 ms" before "1 ms"

setTimeout(() => console.log('2 ms'), 2);
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('3 ms'), 3);
