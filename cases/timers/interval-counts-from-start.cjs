// title: An interval's next delay counts from the start of its callback
// rules: interval-rearm
// needs: setTimeout, setInterval
// node: 12-
// always: output "run 1", "run 2", "timeout"

// Counted from the callback's end, the second run would come after the timeout.
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 2) return clearInterval(interval);
  spin(5);
  setTimeout(() => console.log('timeout'), 1);
}, 3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
