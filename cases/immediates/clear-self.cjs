// title: An immediate that clears itself does not disturb the rest
// rules: immediate-clear
// needs: setImmediate
// node: 10-
// always: output "a", "b"

const a = setImmediate(() => {
  console.log('a');
  clearImmediate(a);
});
setImmediate(() => console.log('b'));
