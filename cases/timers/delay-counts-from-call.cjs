// title: A delay counts from the call, not from the start of the script
// rules: timer-fresh-clock
// needs: setTimeout
// node: 10-
// always: output "3 ms, set first", "1 ms, set later"

setTimeout(() => console.log('3 ms, set first'), 3);
spin(5);
setTimeout(() => console.log('1 ms, set later'), 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
