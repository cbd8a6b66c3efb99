// title: A timer whose delay is above 2147483647 beats a 1 s timer, unless the process stalls
// rules: timer-delay-coercion, timer-not-early, timer-clear
// needs: setTimeout
// node: 12-
// always: calmly output "main", "overflowed"

console.log('main');
const limit = setTimeout(() => {
  console.log('1 s');
  clearTimeout(overflowed);
}, 1000);
const overflowed = setTimeout(() => {
  console.log('overflowed');
  clearTimeout(limit);
}, 2 ** 31);
