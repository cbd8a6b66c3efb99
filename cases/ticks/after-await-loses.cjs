// title: After an await, a promise reaction beats a tick
// rules: tick-waits-for-microtasks
// needs: process.nextTick
// node: 10-
// always: output "promise", "tick"

(async () => {
  await null;
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
})();
