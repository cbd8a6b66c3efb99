// title: An overdue timer waits for the script to finish
// rules: sync-first, timer-not-early
// needs: setTimeout
// node: 10-
// always: output "end", "timeout"

setTimeout(() => console.log('timeout'), 1);
spin(3);
console.log('end');

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
