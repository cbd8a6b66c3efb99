// title: An exitCode of 0 wins over an unsettled top-level await only up to Node 20
// rules: await-unsettled-overrides-zero, await-unsettled, exit-code
// needs: setImmediate, process.exitCode
// node: 14.8-
// always: output "waiting", "immediate"
// exit: 13 on node 21-
// exit: 0 on node -21

process.exitCode = 0;
setImmediate(() => console.log('immediate'));
console.log('waiting');
await new Promise(() => {});
