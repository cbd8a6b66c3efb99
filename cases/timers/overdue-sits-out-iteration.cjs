// title: An overdue timer may sit out an iteration, since the alarm is set 1 ms after the last clock read
// rules: timer-alarm
// needs: setTimeout, setImmediate, process.on
// node: 12-
// always: "immediate 1" before "timeout"
// sometimes: calmly output "immediate 1", "immediate 2", "timeout"
// sometimes: calmly output "immediate 1", "timeout", "immediate 2"

const lines = [];
process.on('exit', () => console.log(lines.join('\n')));
setTimeout(() => {
  setTimeout(() => lines.push('timeout'), 1);
  spin(3);
  setTimeout(() => {}, 2);
  setImmediate(() => {
    lines.push('immediate 1');
    setImmediate(() => lines.push('immediate 2'));
  });
}, 1);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
