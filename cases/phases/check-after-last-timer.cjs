// title: From libuv 1.45, no check follows the last timer
// rules: last-iteration
// needs: setTimeout, setImmediate
// node: 12-
// always: output "immediate", "timeout", "unreferenced immediate" on libuv -1.44
// always: output "immediate", "timeout" on libuv 1.45-

setImmediate(() => {
  console.log('immediate');
  setTimeout(() => {
    console.log('timeout');
    setImmediate(() => console.log('unreferenced immediate')).unref();
  }, 1);
});
