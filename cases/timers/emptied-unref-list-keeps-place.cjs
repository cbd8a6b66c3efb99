// title: Clearing an unreferenced timer leaves its empty list in place for the next of that delay
// rules: timer-clear-keeps-key
// needs: setTimeout
// node: 12-
// always: output "due at 7", "due at 4"

clearTimeout(setTimeout(() => console.log('due at 2'), 2).unref());
setTimeout(() => console.log('due at 4'), 4);
spin(5);
setTimeout(() => console.log('due at 7'), 2);
spin(4);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
