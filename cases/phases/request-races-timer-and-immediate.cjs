// title: A file request, a zero timeout and an immediate from the main script run in any order
// rules: pool-any-order, timer-races-immediate, phase-order, poll-runs-io
// needs: fs, setTimeout, setImmediate
// node: 12-
// always: "main" before "stat"
// sometimes: calmly output "main", "timeout", "stat", "immediate"
// sometimes: calmly output "main", "timeout", "immediate", "stat"
// sometimes: calmly output "main", "immediate", "stat", "timeout"

console.log('main');
require('fs').stat(__filename, () => console.log('stat'));
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
