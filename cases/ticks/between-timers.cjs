// title: A tick runs between two timers of the same delay
// rules: drain-between-timers
// needs: setTimeout, process.nextTick
// node: 10-
// always: output "a", "tick", "b" on node 12-
// always: output "a", "b", "tick" on node 10

setTimeout(() => {
  console.log('a');
  process.nextTick(() => console.log('tick'));
}, 1);
setTimeout(() => console.log('b'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
