// title: An interval that throws keeps running
// rules: throw-resumes-timers
// needs: setInterval, process.on
// node: 12-
// always: output "caught run 1", "caught run 2"

process.on('uncaughtException', (error) => console.log(`caught ${error.message}`));
let runs = 0;
const interval = setInterval(() => {
  if (++runs === 2) clearInterval(interval);
  throw new Error(`run ${runs}`);
}, 1);
