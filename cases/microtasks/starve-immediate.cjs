// title: A chain of 2500 promise jobs keeps an immediate waiting
// rules: microtask-drains-fully
// needs: setImmediate
// node: 10-
// always: output "last job", "immediate"

// Long enough to pass any limit on the depth of the queue that a runtime might set.
setImmediate(() => console.log('immediate'));
function chain(left) {
  if (left > 0) Promise.resolve(left - 1).then(chain);
  else console.log('last job');
}
chain(2500);
