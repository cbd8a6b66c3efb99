// title: beforeExit is emitted again each time its listener gave the loop work
// rules: before-exit
// needs: setTimeout, setImmediate, process.on
// node: 12-
// always: output "beforeExit 1", "immediate", "beforeExit 2", "timeout", "beforeExit 3"

let events = 0;
process.on('beforeExit', () => {
  console.log(`beforeExit ${++events}`);
  if (events === 1) setImmediate(() => console.log('immediate'));
  if (events === 2) setTimeout(() => console.log('timeout'), 1);
});
