// title: An uncaughtException listener that throws gives status 7, with no exit event
// rules: throw-in-listener, exit-listener-throws
// needs: process.on
// node: 12-
// always: output "throwing", "listener"
// exit: 7

process.on('exit', () => console.log('exit'));
process.on('uncaughtException', () => {
  console.log('listener');
  throw new Error('second');
});
console.log('throwing');
throw new Error('first');
