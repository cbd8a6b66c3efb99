// title: A chain of unreferenced immediates does not hold the loop open
// rules: immediate-unref, loop-alive
// needs: setImmediate
// node: 12-
// always: output "script"
// never: prints "held open"

// A runtime may run the first few on its way out, so only the hundredth prints.
function chain(left) {
  if (left > 0) setImmediate(chain, left - 1).unref();
  else console.log('held open');
}
chain(100);
console.log('script');
