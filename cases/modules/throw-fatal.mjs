// title: An exception in a module is fatal even with an unhandledRejection listener
// rules: esm-entry-throw, throw-fatal
// needs: process.nextTick, process.on
// node: 14-
// always: output "throwing", "exit 1"
// exit: 1

process.on('unhandledRejection', () => console.log('unhandledRejection listener'));
process.on('exit', (code) => console.log(`exit ${code}`));
process.nextTick(() => console.log('tick'));
console.log('throwing');
throw new Error('fatal');
