// title: A tick runs between two overdue timers of different delays
// rules: drain-between-timers
// needs: setTimeout, process.nextTick
// node: 10-
// always: output "1 ms", "tick", "2 ms"

setTimeout(() => {
  console.log('1 ms');
  process.nextTick(() => console.log('tick'));
}, 1);
setTimeout(() => console.log('2 ms'), 2);
spin(4);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
