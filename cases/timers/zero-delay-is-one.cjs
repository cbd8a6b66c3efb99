// title: A delay of 0, or none, is a delay of 1
// rules: timer-delay-coercion, timer-same-delay-fifo
// needs: setTimeout
// node: 10-
// always: output "1", "0", "none", "1 again"

setTimeout(() => console.log('1'), 1);
setTimeout(() => console.log('0'), 0);
setTimeout(() => console.log('none'));
setTimeout(() => console.log('1 again'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
