// title: From Node 20, process.exit(undefined) discards process.exitCode
// rules: exit-undefined-code, exit-code, exit-explicit
// needs: process.exit, process.exitCode, process.on
// node: 12-
// always: output "exiting", "exit"
// exit: 3 on node -19

process.on('exit', () => console.log('exit'));
process.exitCode = 3;
console.log('exiting');
process.exit(undefined);
