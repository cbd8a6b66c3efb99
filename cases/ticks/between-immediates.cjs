// title: A tick runs between two immediates
// rules: drain-between-immediates
// needs: setImmediate, process.nextTick
// node: 10-
// always: output "a", "tick", "b" on node 12-
// always: output "a", "b", "tick" on node 10

setImmediate(() => {
  console.log('a');
  process.nextTick(() => console.log('tick'));
});
setImmediate(() => console.log('b'));
