// title: After a handled exception in a tick, an overdue timer overtakes the remaining ticks
// rules: throw-ends-drain
// needs: setTimeout, process.nextTick, process.on
// node: 12-
// always: output "caught", "timeout", "tick", "promise"

process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => console.log('timeout'), 1);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => {
  throw new Error('handled');
});
process.nextTick(() => console.log('tick'));
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
