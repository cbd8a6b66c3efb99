// title: A signal that a process sends itself arrives in poll, after ticks and before an immediate
// rules: signal-last-in-poll
// needs: setImmediate, process.kill, process.nextTick, process.on, process.pid
// always: calmly output "returned", "tick", "signal", "immediate"

process.on('SIGUSR2', () => console.log('signal'));
setImmediate(() => console.log('immediate'));
process.kill(process.pid, 'SIGUSR2');
process.nextTick(() => console.log('tick'));
console.log('returned');
