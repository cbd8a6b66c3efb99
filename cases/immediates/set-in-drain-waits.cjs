// title: An immediate set by a tick of the check phase also waits for the next iteration
// rules: immediate-next-iteration, phase-order
// needs: setTimeout, setImmediate, process.nextTick
// node: 10-
// always: output "timeout", "from tick"

setImmediate(() => {
  process.nextTick(() => setImmediate(() => console.log('from tick')));
  setTimeout(() => console.log('timeout'), 1);
  spin(3);
});
setImmediate(() => {});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
