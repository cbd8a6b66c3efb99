// title: A signal sent by a signal listener waits for the next poll
// rules: signal-last-in-poll, poll-one-snapshot
// needs: setImmediate, process.kill, process.on, process.pid
// always: calmly output "SIGUSR2", "immediate 1", "SIGHUP", "immediate 2"

process.on('SIGHUP', () => console.log('SIGHUP'));
process.on('SIGUSR2', () => {
  console.log('SIGUSR2');
  process.kill(process.pid, 'SIGHUP');
});
process.kill(process.pid, 'SIGUSR2');
turns(2);

// Prints a line in each of the next check phases.
function turns(count, n = 1) {
  setImmediate(() => {
    console.log(`immediate ${n}`);
    if (n < count) turns(count, n + 1);
  });
}
