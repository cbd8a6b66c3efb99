// title: An interval is put back behind a timeout of the same delay that its callback set
// rules: interval-rearm, timer-same-delay-fifo
// needs: setTimeout, setInterval
// node: 10-
// always: output "run 1", "timeout", "run 2"

let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) return clearInterval(interval);
  spin(2);
  setTimeout(() => console.log('timeout'), 2);
}, 2);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
