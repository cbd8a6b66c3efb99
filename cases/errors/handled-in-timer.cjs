// title: After a handled exception in a timer, the next timer runs before any drain
// rules: throw-resumes-timers
// needs: setTimeout, setImmediate, process.nextTick, process.on
// node: 12-
// always: output "caught", "b", "tick", "c", "immediate"

process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => {
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('immediate'));
  throw new Error('handled');
}, 1);
setTimeout(() => console.log('b'), 1);
setTimeout(() => console.log('c'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
