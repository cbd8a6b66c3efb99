// title: A chain of 2500 ticks keeps an immediate waiting
// rules: tick-drains-fully
// needs: setImmediate, process.nextTick
// node: 10-
// always: output "last tick", "immediate"

// Long enough to pass any limit on the depth of the queue that a runtime might set.
setImmediate(() => console.log('immediate'));
function chain(left) {
  if (left > 0) process.nextTick(chain, left - 1);
  else console.log('last tick');
}
chain(2500);
