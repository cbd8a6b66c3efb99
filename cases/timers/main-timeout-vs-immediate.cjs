// title: In the main script, a zero timeout and an immediate run in either order
// rules: timer-races-immediate
// needs: setTimeout, setImmediate
// node: 10-
// always: "main" before "timeout"
// always: "main" before "immediate"
// sometimes: calmly "timeout" before "immediate"
// sometimes: calmly "immediate" before "timeout"

// Printing takes long enough to decide the race, so it comes first.
console.log('main');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
