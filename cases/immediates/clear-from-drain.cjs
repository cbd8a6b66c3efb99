// title: The drain just before an immediate can still clear it
// rules: immediate-clear, drain-between-immediates
// needs: setImmediate
// node: 12-
// always: output "a", "c"

setImmediate(() => {
  console.log('a');
  Promise.resolve().then(() => clearImmediate(b));
});
const b = setImmediate(() => console.log('b'));
setImmediate(() => console.log('c'));
