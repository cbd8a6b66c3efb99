// title: A handler added some turns after the report causes a rejectionHandled event
// rules: rejection-handled-late, rejection-event
// needs: setImmediate, process.on
// node: 12-
// always: output "unhandled", "handling", "rejectionHandled"

function handle(promise) {
  console.log('handling');
  promise.catch(() => {});
}

process.on('unhandledRejection', (reason, promise) => {
  console.log('unhandled');
  setImmediate(() => setImmediate(handle, promise));
});
process.on('rejectionHandled', () => console.log('rejectionHandled'));
Promise.reject('a');
