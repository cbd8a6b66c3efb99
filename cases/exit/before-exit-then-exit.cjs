// title: When the loop runs out of work, beforeExit and then exit are emitted
// rules: before-exit, exit-event
// needs: setTimeout, process.on
// node: 12-
// always: output "timeout", "beforeExit 0", "exit 0"

process.on('exit', (code) => console.log(`exit ${code}`));
process.on('beforeExit', (code) => console.log(`beforeExit ${code}`));
setTimeout(() => console.log('timeout'), 1);
