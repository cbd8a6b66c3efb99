// title: An interval waits for its whole delay before each run
// rules: timer-not-early, interval-repeats, timer-clear
// needs: setInterval
// node: 10-
// always: output "set", "1", "2", "3", "4", "5"

let count = 0;
const interval = setInterval(() => {
  console.log(String(++count));
  if (count === 5) clearInterval(interval);
}, 1000);
console.log('set');
