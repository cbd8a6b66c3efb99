// title: A non-zero exitCode wins over an unsettled top-level await
// rules: await-unsettled, exit-code
// needs: setImmediate, process.exitCode
// node: 14.8-
// always: output "waiting", "immediate"
// exit: 3

process.exitCode = 3;
setImmediate(() => console.log('immediate'));
console.log('waiting');
await new Promise(() => {});
