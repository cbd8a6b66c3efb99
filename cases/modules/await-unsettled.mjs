// title: A top-level await that never settles gives status 13
// rules: await-unsettled
// needs: setImmediate
// node: 14.8-
// always: output "waiting", "immediate"
// exit: 13

setImmediate(() => console.log('immediate'));
console.log('waiting');
await new Promise(() => {});
console.log('resumed');
