// title: A list keeps the place that its cleared head gave it
// rules: timer-clear-keeps-key
// needs: setTimeout
// node: 12-
// always: output "due at 7", "due at 4"

const head = setTimeout(() => console.log('due at 2'), 2);
setTimeout(() => console.log('due at 4'), 4);
spin(5);
setTimeout(() => console.log('due at 7'), 2);
clearTimeout(head);
spin(4);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
