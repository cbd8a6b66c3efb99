// title: A list whose next timer is not due gives way to an overdue list
// rules: timer-list-order
// needs: setTimeout
// node: 12-
// always: output "a", "other list", "set by a"

setTimeout(() => {
  console.log('a');
  setTimeout(() => console.log('set by a'), 1);
}, 1);
setTimeout(() => console.log('other list'), 2);
spin(4);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
