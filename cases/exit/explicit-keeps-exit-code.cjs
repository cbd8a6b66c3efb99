// title: process.exit() with no argument uses process.exitCode
// rules: exit-code, exit-explicit
// needs: process.exit, process.exitCode, process.on
// node: 12-
// always: output "exiting", "exit 3"
// exit: 3

process.on('exit', (code) => console.log(`exit ${code}`));
process.exitCode = 3;
console.log('exiting');
process.exit();
