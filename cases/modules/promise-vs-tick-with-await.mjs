// title: In a module with a top-level await, even one never reached, a promise reaction beats a tick
// rules: esm-entry-microtask
// needs: process.nextTick
// node: 14.8-
// always: output "promise", "tick"

process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
const reached = false;
if (reached) await null;
