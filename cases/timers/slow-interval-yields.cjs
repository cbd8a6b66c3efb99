// title: An interval slower than its period still lets immediates run between its runs
// rules: interval-rearm, timer-pass-fixed-now
// needs: setInterval, setImmediate
// node: 10-
// always: output "run 1", "immediate", "run 2"

let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) return clearInterval(interval);
  setImmediate(() => console.log('immediate'));
  spin(3);
}, 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
