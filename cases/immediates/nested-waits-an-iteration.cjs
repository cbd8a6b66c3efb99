// title: An immediate set by an immediate waits for the next iteration, behind an overdue timer
// rules: immediate-next-iteration, phase-order
// needs: setTimeout, setImmediate
// node: 10-
// always: output "outer", "timeout", "nested"

setImmediate(() => {
  console.log('outer');
  setImmediate(() => console.log('nested'));
  setTimeout(() => console.log('timeout'), 1);
  spin(3);
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
