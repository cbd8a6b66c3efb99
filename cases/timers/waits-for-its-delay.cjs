// title: An immediate beats a 100 ms timer, unless the process stalls
// rules: timer-not-early
// needs: setTimeout, setImmediate
// node: 10-
// always: "main" before "immediate"
// always: calmly "immediate" before "timeout"
// sometimes: "timeout" before "immediate"

console.log('main');
setTimeout(() => console.log('timeout'), 100);
setImmediate(() => console.log('immediate'));
