// title: A rejection is reported only once ticks and microtasks are exhausted
// rules: rejection-after-drain
// needs: process.nextTick, process.on
// node: 12-
// always: output "tick", "promise", "tick from promise", "unhandled"

process.on('unhandledRejection', () => console.log('unhandled'));
Promise.reject('a');
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => {
  console.log('promise');
  process.nextTick(() => console.log('tick from promise'));
});
