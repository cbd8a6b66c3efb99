// title: After a handled exception in the script, the drain and the loop go on
// rules: throw-listener, drain-after-callback, throw-before-drain
// needs: setImmediate, process.nextTick, process.on
// node: 12-
// always: output "caught", "tick", "promise", "immediate"

process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
throw new Error('handled');
