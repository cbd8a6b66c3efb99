// title: After the script, a tick beats a promise reaction that was queued first
// rules: tick-before-microtask
// needs: process.nextTick
// node: 10-
// always: output "tick", "promise"

Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
