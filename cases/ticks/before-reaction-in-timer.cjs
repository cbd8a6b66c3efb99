// title: After a timer callback, a tick beats a promise reaction
// rules: tick-before-microtask
// needs: setTimeout, process.nextTick
// node: 10-
// always: output "tick", "promise"

setTimeout(() => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
}, 1);
