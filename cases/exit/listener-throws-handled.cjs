// title: A handled exception in an exit listener skips the later listeners and all microtasks, and keeps the status
// rules: exit-listener-throws
// needs: process.on
// node: 12-
// always: output "first", "caught"

process.on('uncaughtException', () => console.log('caught'));
process.on('exit', () => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise'));
  throw new Error('from a listener');
});
process.on('exit', () => console.log('second'));
