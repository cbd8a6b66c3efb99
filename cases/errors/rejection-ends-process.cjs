// title: A rejection that nobody hears of ends the process within a turn of the loop
// rules: rejection-default, throw-fatal
// needs: setImmediate
// node: 16-
// always: output "rejected"
// never: prints "third turn"
// exit: 1

Promise.reject(new Error('fatal'));
setImmediate(() => setImmediate(() => setImmediate(() => console.log('third turn'))));
console.log('rejected');
