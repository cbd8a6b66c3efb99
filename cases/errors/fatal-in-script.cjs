// title: An uncaught exception in the script drops all queued work, and only exit listeners run
// rules: throw-fatal, throw-before-drain, throw-emits-exit
// needs: setImmediate, process.nextTick, process.on
// node: 12-
// always: output "throwing", "exit 1"
// exit: 1

process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => console.log(`exit ${code}`));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log('immediate'));
console.log('throwing');
throw new Error('fatal');
