// title: Reactions, queueMicrotask and await share one queue
// rules: microtask-one-queue
// needs: queueMicrotask
// node: 12-
// always: output "microtask 1", "reaction", "await", "microtask 2"

queueMicrotask(() => console.log('microtask 1'));
Promise.resolve().then(() => console.log('reaction'));
(async () => {
  await null;
  console.log('await');
})();
queueMicrotask(() => console.log('microtask 2'));
