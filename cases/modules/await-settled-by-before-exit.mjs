// title: A beforeExit listener can still settle a top-level await
// rules: await-unsettled, before-exit
// needs: process.on, process.once
// node: 14.8-
// always: output "beforeExit", "resumed"

await new Promise((resolve) => {
  process.once('beforeExit', () => {
    console.log('beforeExit');
    resolve();
  });
});
console.log('resumed');
