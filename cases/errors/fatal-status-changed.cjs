// title: An exit listener can change the status of a fatal exception
// rules: throw-emits-exit, throw-fatal, exit-code
// needs: process.exitCode, process.on
// node: 12-
// always: output "throwing", "exit 1"
// exit: 5

process.on('exit', (code) => {
  console.log(`exit ${code}`);
  process.exitCode = 5;
});
console.log('throwing');
throw new Error('fatal');
