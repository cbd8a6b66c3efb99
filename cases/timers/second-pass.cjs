// title: Before libuv 1.48, a timer set by the drain after a pass can run in the same phase
// rules: timer-second-pass
// needs: setTimeout, setImmediate, process.nextTick
// node: 12-
// always: output "timeout", "immediate" on libuv -1.47
// always: output "immediate", "timeout" on libuv 1.48-

setTimeout(() => {
  process.nextTick(() => {
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timeout'), 1);
    spin(3);
    setTimeout(() => {}, 2); // Reads the clock, which shows libuv that its alarm is due.
  });
}, 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
