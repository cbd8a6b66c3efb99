// title: After an immediate, a tick beats a promise reaction
// rules: tick-before-microtask
// needs: setImmediate, process.nextTick
// node: 10-
// always: output "tick", "promise"

setImmediate(() => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
