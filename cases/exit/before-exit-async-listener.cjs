// title: A beforeExit listener can go on through a tick, a promise job and an immediate
// rules: before-exit, drain-after-callback
// needs: setImmediate, process.nextTick, process.on, process.once
// node: 12-
// always: output "beforeExit", "tick", "promise", "immediate"

process.once('beforeExit', async () => {
  console.log('beforeExit');
  process.nextTick(() => console.log('tick'));
  await null;
  console.log('promise');
  setImmediate(() => console.log('immediate'));
});
