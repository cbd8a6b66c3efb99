// title: A zero timeout, a promise reaction and a tick run in the opposite order
// rules: tick-before-microtask, drain-after-callback
// needs: setTimeout, process.nextTick
// node: 10-
// always: output "start", "end", "tick", "promise", "timeout"

console.log('start');
setTimeout(() => console.log('timeout'), 0);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('end');
