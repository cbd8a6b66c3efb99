// title: An interval repeats until its own callback clears it
// rules: interval-repeats, timer-clear
// needs: setInterval
// node: 10-
// always: output "run 1", "run 2", "run 3"

let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 3) clearInterval(interval);
}, 1);
