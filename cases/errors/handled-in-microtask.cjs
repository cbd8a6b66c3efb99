// title: After a handled exception in a queueMicrotask callback, the same drain goes on
// rules: throw-in-microtask
// needs: setTimeout, queueMicrotask, process.nextTick, process.on
// node: 12-
// always: output "caught", "next microtask", "tick", "timeout"

process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => console.log('timeout'), 1);
queueMicrotask(() => {
  process.nextTick(() => console.log('tick'));
  throw new Error('handled');
});
queueMicrotask(() => console.log('next microtask'));
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
