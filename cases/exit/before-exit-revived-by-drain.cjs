// title: Work set after an await in a beforeExit listener still revives the loop
// rules: before-exit, before-exit-needs-loop-work
// needs: setImmediate, process.on
// node: 12-
// always: output "beforeExit 1", "immediate", "beforeExit 2"

let events = 0;
process.on('beforeExit', async () => {
  console.log(`beforeExit ${++events}`);
  await null;
  if (events === 1) setImmediate(() => console.log('immediate'));
});
