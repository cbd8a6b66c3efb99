// title: process.exitCode is the status, and the argument of both events
// rules: exit-code
// needs: process.exitCode, process.on
// node: 12-
// always: output "beforeExit 3", "exit 3"
// exit: 3

process.on('beforeExit', (code) => console.log(`beforeExit ${code}`));
process.on('exit', (code) => console.log(`exit ${code}`));
process.exitCode = 3;
