// title: After a handled exception in the last immediate, a new batch runs in the same check phase
// rules: throw-resumes-immediates
// needs: setTimeout, setImmediate, process.nextTick, process.on
// node: 12-
// always: output "caught", "nested", "tick", "timeout"

process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  setImmediate(() => console.log('nested'));
  setTimeout(() => console.log('timeout'), 1);
  process.nextTick(() => console.log('tick'));
  spin(3);
  throw new Error('handled');
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
