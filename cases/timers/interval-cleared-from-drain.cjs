// title: An interval that a promise job of its own clears does not run again
// rules: interval-repeats, drain-after-callback
// needs: setInterval
// node: 10-
// always: output "run", "cleared"

const interval = setInterval(() => {
  console.log('run');
  Promise.resolve().then(() => {
    clearInterval(interval);
    console.log('cleared');
  });
  spin(3);
}, 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
