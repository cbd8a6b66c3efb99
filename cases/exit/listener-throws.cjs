// title: An exit listener that throws skips the later ones and gives status 1
// rules: exit-listener-throws
// needs: process.on
// node: 12-
// always: output "main", "first listener"
// exit: 1

process.on('exit', () => {
  console.log('first listener');
  throw new Error('fatal');
});
process.on('exit', () => console.log('second listener'));
console.log('main');
