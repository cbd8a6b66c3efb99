// title: process.exit() during a top-level await gives status 0
// rules: await-unsettled, exit-explicit
// needs: setImmediate, process.exit
// node: 16-
// always: output "waiting", "exiting"

setImmediate(() => {
  console.log('exiting');
  process.exit();
});
console.log('waiting');
await new Promise(() => {});
