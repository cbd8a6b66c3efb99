// title: An immediate can clear a later one of its own batch
// rules: immediate-clear
// needs: setImmediate
// node: 10-
// always: output "a", "c"

setImmediate(() => {
  console.log('a');
  clearImmediate(b);
});
const b = setImmediate(() => console.log('b'));
setImmediate(() => console.log('c'));
