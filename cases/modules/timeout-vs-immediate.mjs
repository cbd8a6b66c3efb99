// title: A zero timeout races an immediate only in a module that runs before the loop
// rules: esm-entry-phase, timer-races-immediate
// needs: setTimeout, setImmediate
// node: 14-
// always: output "main", "immediate", "timeout" on node -22.17
// sometimes: calmly output "main", "immediate", "timeout"
// sometimes: calmly output "main", "timeout", "immediate" on node 24.16-

console.log('main');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
