// title: Refreshing a timer in the drain just before it has no effect
// rules: timer-chosen-before-drain
// needs: setTimeout, setImmediate, process.nextTick
// node: 12-
// always: output "a", "refresh", "b", "immediate"

setTimeout(() => {
  console.log('a');
  process.nextTick(() => {
    console.log('refresh');
    b.refresh();
  });
  setImmediate(() => console.log('immediate'));
}, 1);
const b = setTimeout(() => console.log('b'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
