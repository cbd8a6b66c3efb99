// title: After an uncaught exception no overdue timer, immediate or beforeExit listener runs
// rules: throw-fatal, before-exit
// needs: setTimeout, setImmediate, process.on
// node: 12-
// always: output "throwing"
// never: prints "immediate"
// exit: 1

process.on('beforeExit', () => console.log('beforeExit'));
setTimeout(() => console.log('timeout'), 1);
setImmediate(() => console.log('immediate'));
const end = Date.now() + 5;
while (Date.now() < end);
console.log('throwing');
throw new Error('fatal');
