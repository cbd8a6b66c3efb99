// title: A handler added late in the same drain is in time
// rules: rejection-after-drain
// needs: process.nextTick, process.on
// node: 12-
// always: output "tick", "caught"

process.on('unhandledRejection', () => console.log('unhandled'));
const rejected = Promise.reject('a');
Promise.resolve().then(() => {
  process.nextTick(() => {
    console.log('tick');
    rejected.catch(() => console.log('caught'));
  });
});
