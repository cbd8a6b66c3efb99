// title: A cleared timer never runs, even if it is overdue
// rules: timer-clear
// needs: setTimeout
// node: 10-
// always: output "cleared", "kept"

const doomed = setTimeout(() => console.log('doomed'), 1);
setTimeout(() => console.log('kept'), 1);
spin(3);
clearTimeout(doomed);
console.log('cleared');

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
