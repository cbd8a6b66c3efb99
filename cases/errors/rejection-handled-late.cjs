// title: A handler added in a later turn causes a rejectionHandled event
// rules: rejection-handled-late, rejection-after-drain
// needs: setImmediate, process.on
// node: 12-
// always: "unhandled" before "caught"
// always: "unhandled" before "rejectionHandled"

process.on('unhandledRejection', () => console.log('unhandled'));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
const rejected = Promise.reject('a');
setImmediate(() => rejected.catch(() => console.log('caught')));
