// title: A handled exception in a beforeExit listener makes the event fire again
// rules: throw-adds-iteration, before-exit
// needs: process.on
// node: 12-
// always: output "beforeExit 1", "caught", "beforeExit 2"

process.on('uncaughtException', () => console.log('caught'));
let events = 0;
process.on('beforeExit', () => {
  console.log(`beforeExit ${++events}`);
  if (events === 1) throw new Error('handled');
});
