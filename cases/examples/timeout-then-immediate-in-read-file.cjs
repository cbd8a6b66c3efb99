// title: A zero timeout, then an immediate, inside a readFile callback: the immediate runs first
// rules: check-follows-poll
// needs: fs, setTimeout, setImmediate
// node: 12-
// always: output "start", "end", "immediate", "timeout"

console.log('start');
require('fs').readFile(__filename, () => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
console.log('end');
