// title: A timer can clear one that is due in the same pass
// rules: timer-clear, timer-same-delay-fifo
// needs: setTimeout
// node: 10-
// always: output "a", "c"

setTimeout(() => {
  console.log('a');
  clearTimeout(b);
}, 1);
const b = setTimeout(() => console.log('b'), 1);
setTimeout(() => console.log('c'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
