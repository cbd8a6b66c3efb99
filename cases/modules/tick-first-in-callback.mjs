// title: In a callback of an ES module, a tick beats a promise reaction as usual
// rules: tick-before-microtask
// needs: setImmediate, process.nextTick
// node: 14-
// always: output "tick", "promise"

setImmediate(() => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
