// title: After a handled exception in a tick between two timers, the next timer overtakes the other ticks
// rules: throw-resumes-timers, throw-ends-drain
// needs: setTimeout, process.nextTick, process.on
// node: 12-
// always: output "caught", "b", "tick"

process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => {
  process.nextTick(() => {
    throw new Error('handled');
  });
  process.nextTick(() => console.log('tick'));
}, 1);
setTimeout(() => console.log('b'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
