// title: Clearing the only timer of a list deletes the list, so the next of that delay starts anew
// rules: timer-clear-keeps-key
// needs: setTimeout
// node: 12-
// always: output "due at 4", "due at 7"

clearTimeout(setTimeout(() => console.log('due at 2'), 2));
setTimeout(() => console.log('due at 4'), 4);
spin(5);
setTimeout(() => console.log('due at 7'), 2);
spin(4);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
