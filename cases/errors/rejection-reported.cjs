// title: A rejection with no handler is reported within its turn of the loop
// rules: rejection-event, rejection-after-drain
// needs: setImmediate, process.on
// node: 12-
// always: output "end", "unhandled a", "immediate"

process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
setImmediate(() => console.log('immediate'));
Promise.reject('a');
console.log('end');
