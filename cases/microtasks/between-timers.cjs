// title: A promise reaction runs between two timers of the same delay
// rules: drain-between-timers
// needs: setTimeout
// node: 10-
// always: output "a", "promise", "b" on node 12-
// always: output "a", "b", "promise" on node 10

setTimeout(() => {
  console.log('a');
  Promise.resolve().then(() => console.log('promise'));
}, 1);
setTimeout(() => console.log('b'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
