// title: Only the last promise of a rejected chain is reported
// rules: rejection-event
// needs: process.on
// node: 12-
// always: output "end", "unhandled the last promise"

process.on('unhandledRejection', (reason, promise) => {
  console.log(promise === last ? 'unhandled the last promise' : 'unhandled another');
});
const last = Promise.reject('a').then(() => {}).then(() => {});
console.log('end');
