// title: The loop starts with the timers that are overdue, ahead of an immediate set before them
// rules: timers-first
// needs: setTimeout, setImmediate
// node: 10-
// always: output "1 ms", "2 ms", "immediate"

setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('2 ms'), 2);
spin(4);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
