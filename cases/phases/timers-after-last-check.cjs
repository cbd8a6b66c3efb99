// title: From libuv 1.45, an unreferenced timer that is due runs after the last check, and revives the loop
// rules: last-iteration
// needs: setTimeout, setImmediate, process.on
// node: 12-
// always: output "immediate", "beforeExit" on libuv -1.44
// always: output "immediate", "timeout", "revived", "beforeExit" on libuv 1.45-

process.on('beforeExit', () => console.log('beforeExit'));
setImmediate(() => {
  console.log('immediate');
  setTimeout(() => {
    console.log('timeout');
    setImmediate(() => console.log('revived'));
  }, 1).unref();
  spin(3);
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
