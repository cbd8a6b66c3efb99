// title: An uncaught exception overrides process.exitCode
// rules: throw-fatal, exit-code, throw-emits-exit
// needs: process.exitCode, process.on
// node: 12-
// always: output "throwing", "exit 1"
// exit: 1

process.on('exit', (code) => console.log(`exit ${code}`));
process.exitCode = 3;
console.log('throwing');
throw new Error('fatal');
