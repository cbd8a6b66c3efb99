// title: A rejection in one immediate is reported before the next
// rules: rejection-after-drain, drain-between-immediates
// needs: setImmediate, process.on
// node: 12-
// always: output "unhandled", "next immediate"

process.on('unhandledRejection', () => console.log('unhandled'));
setImmediate(() => Promise.reject('a'));
setImmediate(() => console.log('next immediate'));
