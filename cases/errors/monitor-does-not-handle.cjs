// title: A monitor alone does not keep the process alive
// rules: throw-listener, throw-fatal, throw-emits-exit
// needs: process.on
// node: 14-
// always: output "monitor", "exit 1"
// exit: 1

process.on('uncaughtExceptionMonitor', () => console.log('monitor'));
process.on('exit', (code) => console.log(`exit ${code}`));
throw new Error('fatal');
