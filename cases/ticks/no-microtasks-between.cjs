// title: A promise reaction queued by a tick waits for the remaining ticks
// rules: tick-drains-fully, tick-before-microtask
// needs: process.nextTick
// node: 10-
// always: output "tick 1", "tick 2", "promise"

process.nextTick(() => {
  console.log('tick 1');
  Promise.resolve().then(() => console.log('promise'));
});
process.nextTick(() => console.log('tick 2'));
