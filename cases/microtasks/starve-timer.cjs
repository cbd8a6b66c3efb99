// title: Promise jobs that queue promise jobs keep an overdue timer waiting
// rules: microtask-drains-fully
// needs: setTimeout
// node: 10-
// always: output "job 1", "job 2", "timeout"

setTimeout(() => console.log('timeout'), 1);
Promise.resolve()
  .then(() => {
    console.log('job 1');
    spin(3);
  })
  .then(() => console.log('job 2'));

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
