// title: A microtask queued by a microtask goes to the back of the queue
// rules: microtask-one-queue
// needs: queueMicrotask
// node: 12-
// always: output "a", "b", "from a", "from b"

for (const name of ['a', 'b']) {
  queueMicrotask(() => {
    console.log(name);
    queueMicrotask(() => console.log(`from ${name}`));
  });
}
