// title: A tick queued by a tick still beats a waiting promise reaction
// rules: tick-drains-fully, tick-before-microtask
// needs: process.nextTick
// node: 10-
// always: output "tick", "nested tick", "promise"

Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => {
  console.log('tick');
  process.nextTick(() => console.log('nested tick'));
});
