// title: Unreferenced work from a beforeExit listener does not revive the loop
// rules: dead-loop-skipped, before-exit, immediate-unref
// needs: setImmediate, process.on, process.once
// node: 12-
// always: output "beforeExit", "exit"

process.on('exit', () => console.log('exit'));
process.once('beforeExit', () => {
  console.log('beforeExit');
  setImmediate(() => console.log('immediate')).unref();
});
