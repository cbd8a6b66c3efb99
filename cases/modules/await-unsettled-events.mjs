// title: With an unsettled top-level await, the exit event's argument is 13 from Node 22
// rules: await-unsettled, exit-microtasks
// needs: process.on
// node: 14.8-
// always: output "beforeExit 0", "exit 0" on node -22.13
// always: output "beforeExit 0", "exit 13" on node 22.17-22
// always: output "beforeExit 0", "exit 13" on node 24.3-
// exit: 13

process.on('beforeExit', (code) => console.log(`beforeExit ${code}`));
process.on('exit', (code) => console.log(`exit ${code}`));
await new Promise(() => {});
