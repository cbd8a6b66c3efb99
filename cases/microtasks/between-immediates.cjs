// title: A promise reaction runs between two immediates
// rules: drain-between-immediates
// needs: setImmediate
// node: 10-
// always: output "a", "promise", "b" on node 12-
// always: output "a", "b", "promise" on node 10

setImmediate(() => {
  console.log('a');
  Promise.resolve().then(() => console.log('promise'));
});
setImmediate(() => console.log('b'));
