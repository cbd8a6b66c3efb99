// title: From a timer callback, an immediate beats a timer, even an overdue one
// rules: timer-pass-fixed-now
// needs: setTimeout, setImmediate
// node: 12-
// always: output "immediate", "timeout"

setTimeout(() => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  spin(3);
}, 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
