// title: Timers and immediates set by an exit listener never run
// rules: exit-event
// needs: setTimeout, setImmediate, process.on
// node: 12-
// always: output "first listener", "second listener"

process.on('exit', () => {
  console.log('first listener');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
process.on('exit', () => console.log('second listener'));
