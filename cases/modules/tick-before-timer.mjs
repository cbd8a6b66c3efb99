// title: A tick queued by an ES module runs before a timer, even one that is already due
// rules: drain-after-callback
// needs: process.nextTick, setTimeout
// node: 14-
// always: output "module", "tick", "timer"

// Found by fuzzing: Deno 2.9.6 ran the timer first.
process.nextTick(() => console.log('tick'));
setTimeout(() => console.log('timer'), 1);
const end = Date.now() + 5;
while (Date.now() < end);
console.log('module');
