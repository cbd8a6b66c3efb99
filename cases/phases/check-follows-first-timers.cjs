// title: The first timers phase is followed by a check, even if nothing is left alive
// rules: last-iteration
// needs: setTimeout, setImmediate
// node: 12-
// always: output "timeout", "unreferenced immediate"

setTimeout(() => {
  console.log('timeout');
  setImmediate(() => console.log('unreferenced immediate')).unref();
}, 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
