// title: A delay does not wrap around at 16 or 24 bits, and may have 31
// rules: timer-not-early, timer-clear
// needs: setTimeout
// node: 10-
// always: output "set", "cleared"

const long = [];
setTimeout(() => {
  long.forEach((timer) => clearTimeout(timer));
  console.log('cleared');
}, 10);
for (const delay of [2 ** 16 + 1, 2 ** 24 + 1, 2 ** 31 - 1])
  long.push(setTimeout(() => console.log(`${delay} ms`), delay));
console.log('set');
