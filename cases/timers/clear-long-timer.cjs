// title: The process does not wait out the delay of a cleared timer
// rules: timer-clear, timer-unref, loop-alive
// needs: setTimeout
// node: 12-
// always: output "cleared"
// never: prints "held open"

// These unreferenced timers reach the end of their chain only if something holds the loop open.
function watch(left) {
  if (left > 0) setTimeout(watch, 1, left - 1).unref();
  else console.log('held open');
}
watch(20);
clearTimeout(setTimeout(() => {}, 1000));
console.log('cleared');
