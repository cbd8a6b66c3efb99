// title: An uncaught exception gives status 1, whatever process.exitCode was
// rules: throw-fatal, exit-code
// needs: setImmediate, process.exitCode
// node: 12-
// always: output "script", "throwing"
// exit: 1

process.exitCode = 3;
setImmediate(() => {
  console.log('throwing');
  throw new Error('fatal');
});
console.log('script');
