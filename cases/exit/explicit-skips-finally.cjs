// title: process.exit() does not return, and unwinds nothing
// rules: exit-explicit
// needs: setImmediate, process.exit
// node: 12-
// always: output "a", "b"

setImmediate(() => console.log('a'));
setImmediate(() => {
  try {
    console.log('b');
    process.exit();
  } finally {
    console.log('finally');
  }
});
setImmediate(() => console.log('c'));
