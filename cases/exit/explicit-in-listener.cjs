// title: process.exit() in an exit listener sets the status and skips the later listeners
// rules: exit-in-listener, exit-explicit, exit-code
// needs: process.exit, process.on
// node: 12-
// always: output "main", "first listener"
// exit: 6

process.on('exit', () => {
  console.log('first listener');
  process.exit(6);
});
process.on('exit', () => console.log('second listener'));
console.log('main');
