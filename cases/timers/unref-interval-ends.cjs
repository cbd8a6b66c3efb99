// title: An unreferenced interval does not hold the loop open
// rules: timer-unref, loop-alive
// needs: setInterval
// node: 12-
// always: output "script"
// never: prints "held open"

// A runtime may run it a few times on its way out, so only the twentieth run prints.
let runs = 0;
const interval = setInterval(() => {
  if (++runs < 20) return;
  console.log('held open');
  clearInterval(interval);
}, 1).unref();
console.log('script');
