// title: If an exit listener throws out of process.exit(), the loop goes on and the event is emitted again
// rules: exit-listener-throws
// needs: setImmediate, process.exit, process.on
// node: 12-
// always: output "exit 1", "caught", "immediate", "exit 2"

// Found by fuzzing: the oracle once ended without the second event.
let count = 0;
process.on('exit', () => {
  console.log(`exit ${++count}`);
  if (count === 1) throw new Error('from a listener');
});
setImmediate(() => console.log('immediate'));
try {
  process.exit();
} catch {
  console.log('caught');
}
