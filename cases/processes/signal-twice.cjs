// title: Two signals give two callbacks, with a drain between
// rules: signal-last-in-poll, drain-after-io
// needs: setImmediate, process.kill, process.on, process.pid
// always: calmly output "signal", "promise", "signal", "promise", "immediate"

process.on('SIGUSR2', () => {
  console.log('signal');
  Promise.resolve().then(() => console.log('promise'));
});
process.kill(process.pid, 'SIGUSR2');
process.kill(process.pid, 'SIGUSR2');
setImmediate(() => console.log('immediate'));
