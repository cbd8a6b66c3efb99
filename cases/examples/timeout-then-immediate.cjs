// title: A zero timeout, then an immediate: either may run first
// rules: sync-first, timer-races-immediate
// needs: setTimeout, setImmediate
// node: 10-
// always: "start" before "end" before "timeout"
// always: "end" before "immediate"
// sometimes: calmly output "start", "end", "timeout", "immediate"
// sometimes: calmly output "start", "end", "immediate", "timeout"

console.log('start');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
console.log('end');
