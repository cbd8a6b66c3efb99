// title: An interval that ran late does not make up for the runs it missed
// rules: interval-rearm
// needs: setTimeout, setInterval
// node: 12-
// always: output "run 1", "timeout", "run 2"

let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) clearInterval(interval);
}, 2);
spin(7);
setTimeout(() => console.log('timeout'), 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
