// title: A tick queued by an immediate runs before an overdue timer
// rules: drain-after-callback
// needs: setTimeout, setImmediate, process.nextTick
// node: 10-
// always: output "immediate", "tick", "timeout"

setImmediate(() => {
  console.log('immediate');
  setTimeout(() => console.log('timeout'), 1);
  process.nextTick(() => console.log('tick'));
  spin(3);
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
