// title: Overdue timers run list by list, not in the order of their deadlines
// rules: timer-list-order
// needs: setTimeout
// node: 10-
// always: output "due at 2", "due at 7", "due at 4"

setTimeout(() => console.log('due at 2'), 2);
setTimeout(() => console.log('due at 4'), 4);
spin(5);
setTimeout(() => console.log('due at 7'), 2);
spin(4);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
