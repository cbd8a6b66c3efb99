// title: A timer still runs after an exception that a listener took
// rules: throw-listener
// needs: setTimeout, process.on
// node: 12-
// always: output "caught", "timeout"

process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => console.log('timeout'), 1);
throw new Error('handled');
