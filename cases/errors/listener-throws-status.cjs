// title: An uncaughtException listener that throws is not called again, and gives status 7
// rules: throw-in-listener
// needs: process.on
// node: 12-
// always: output "throwing", "listener"
// exit: 7

let calls = 0;
process.on('uncaughtException', () => {
  console.log('listener');
  if (++calls === 1) throw new Error('from the listener');
});
console.log('throwing');
throw new Error('from the script');
