// title: An interval that throws is put back before the listener runs
// rules: throw-resumes-timers, interval-rearm
// needs: setTimeout, setInterval, process.on
// node: 12-
// always: output "run 1", "run 2", "set by the listener"

process.on('uncaughtException', () => setTimeout(() => console.log('set by the listener'), 1));
let runs = 0;
const interval = setInterval(() => {
  console.log(`run ${++runs}`);
  if (runs === 1) throw new Error('handled');
  clearInterval(interval);
}, 1);
