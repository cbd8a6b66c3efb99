// title: An exception that only a monitor hears is still fatal
// rules: throw-listener, throw-fatal
// needs: setImmediate, process.on
// node: 14-
// always: output "throwing", "monitor"
// exit: 1

process.on('uncaughtExceptionMonitor', () => console.log('monitor'));
setImmediate(() => console.log('immediate'));
console.log('throwing');
throw new Error('fatal');
