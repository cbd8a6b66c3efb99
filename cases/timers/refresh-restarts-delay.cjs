// title: An overdue timer that is refreshed waits for its delay again
// rules: timer-refresh, timer-pass-fixed-now
// needs: setTimeout, setImmediate
// node: 12-
// always: output "a", "immediate", "b"

setTimeout(() => {
  console.log('a');
  b.refresh();
  setImmediate(() => console.log('immediate'));
}, 1);
const b = setTimeout(() => console.log('b'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
