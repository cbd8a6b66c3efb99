// title: A timer that falls due during the check phase waits for the whole batch
// rules: immediate-fifo
// needs: setTimeout, setImmediate
// node: 10-
// always: output "a", "b", "timeout"

setImmediate(() => {
  console.log('a');
  setTimeout(() => console.log('timeout'), 1);
  spin(3);
});
setImmediate(() => console.log('b'));

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
