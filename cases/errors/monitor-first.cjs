// title: A monitor hears of an exception before the listener does
// rules: throw-listener
// needs: process.on
// node: 14-
// always: output "monitor", "listener uncaughtException"

process.on('uncaughtException', (error, origin) => console.log(`listener ${origin}`));
process.on('uncaughtExceptionMonitor', () => console.log('monitor'));
throw new Error('handled');
