// title: At the top of an ES module, a promise reaction beats a tick, up to Node 26.13
// rules: esm-entry-microtask, esm-entry-synchronous
// needs: process.nextTick
// node: 14-
// always: output "promise", "tick" on node -26.13
// always: output "tick", "promise" on node 26.14-

process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
