// title: A cleared timer does not hold the loop open
// rules: timer-clear, loop-alive, dead-loop-skipped
// needs: setTimeout, setImmediate
// node: 12-
// always: output "start", "end"

console.log('start');
setImmediate(() => console.log('the loop ran')).unref();
clearTimeout(setTimeout(() => {}, 1));
console.log('end');
