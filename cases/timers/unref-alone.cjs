// title: An overdue timer that is unreferenced does not run when nothing holds the loop open
// rules: timer-unref, last-iteration
// needs: setTimeout, process.on
// node: 12-
// always: output "main", "exit" on libuv -1.44
// always: output "main", "timeout", "exit" on libuv 1.45
// always: output "main", "exit" on libuv 1.46-

process.on('exit', () => console.log('exit'));
console.log('main');
setTimeout(() => console.log('timeout'), 1).unref();
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
