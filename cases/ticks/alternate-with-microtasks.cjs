// title: Ticks and microtasks alternate until both queues are empty, before any immediate
// rules: tick-waits-for-microtasks
// needs: setImmediate, process.nextTick
// node: 10-
// always: output "tick 1", "promise 1", "tick 2", "promise 2", "tick 3", "promise 3", "immediate"

setImmediate(() => console.log('immediate'));
function round(n) {
  console.log(`tick ${n}`);
  Promise.resolve().then(() => {
    console.log(`promise ${n}`);
    if (n < 3) process.nextTick(round, n + 1);
  });
}
process.nextTick(round, 1);
