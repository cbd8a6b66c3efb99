// title: A 1 ms timer beats a 101 ms timer set just before it, unless the process stalls
// rules: timer-not-early
// needs: setTimeout
// node: 10-
// always: "main" before "1 ms"
// always: calmly "1 ms" before "101 ms"
// sometimes: "101 ms" before "1 ms"

console.log('main');
setTimeout(() => console.log('101 ms'), 101);
setTimeout(() => console.log('1 ms'), 1);
