// title: Different signals arrive in the order they were sent
// rules: signal-last-in-poll
// needs: setImmediate, process.kill, process.on, process.pid
// always: calmly output "SIGUSR2", "SIGHUP", "SIGUSR2", "immediate"

process.on('SIGHUP', (name) => console.log(name));
process.on('SIGUSR2', (name) => console.log(name));
for (const name of ['SIGUSR2', 'SIGHUP', 'SIGUSR2']) process.kill(process.pid, name);
setImmediate(() => console.log('immediate'));
