// title: From a beforeExit listener, a zero timeout and an immediate run in either order
// rules: before-exit, timer-races-immediate
// needs: setTimeout, setImmediate, process.on, process.once
// node: 12-
// always: "beforeExit" before "timeout"
// always: "beforeExit" before "immediate"
// sometimes: calmly "timeout" before "immediate"
// sometimes: calmly "immediate" before "timeout"

process.once('beforeExit', () => {
  console.log('beforeExit');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
