// title: A timer that a pass leaves overdue runs in the next iteration, if the clock was not read again
// rules: timer-alarm, timers-first
// needs: setTimeout, setImmediate
// node: 12-
// always: output "immediate 1", "timeout", "immediate 2"

setTimeout(() => {
  setTimeout(() => console.log('timeout'), 1);
  spin(3);
  setImmediate(() => {
    console.log('immediate 1');
    setImmediate(() => console.log('immediate 2'));
  });
}, 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
