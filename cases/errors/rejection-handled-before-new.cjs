// title: In one drain, rejectionHandled comes before the report of a new rejection
// rules: rejection-handled-late, rejection-after-drain
// needs: setImmediate, process.on
// node: 12-
// always: output "unhandled old", "rejectionHandled", "unhandled new"

process.on('unhandledRejection', (reason) => console.log(`unhandled ${reason}`));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
const old = Promise.reject('old');
setImmediate(() => {
  Promise.reject('new');
  old.catch(() => {});
});
