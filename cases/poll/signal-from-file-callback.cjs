// title: A signal that a file callback sends misses that poll's snapshot
// rules: poll-one-snapshot, signal-last-in-poll
// needs: fs, setImmediate, process.kill, process.on, process.pid
// always: output "stat", "immediate", "signal"

process.on('SIGUSR2', () => console.log('signal'));
require('fs').stat(__filename, () => {
  console.log('stat');
  process.kill(process.pid, 'SIGUSR2');
  setImmediate(() => {
    console.log('immediate');
    setImmediate(() => {}); // A signal listener does not hold the loop open.
  });
});
