// title: A signal listener does not hold the loop open, even for a signal already sent
// rules: signal-listener-unreferenced
// needs: process.kill, process.on, process.pid
// always: output "script", "exit"

process.on('SIGUSR2', () => console.log('signal'));
process.on('exit', () => console.log('exit'));
process.kill(process.pid, 'SIGUSR2');
console.log('script');
