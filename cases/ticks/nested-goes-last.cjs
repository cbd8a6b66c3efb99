// title: A tick queued by a tick goes to the back of the queue
// rules: tick-fifo
// needs: process.nextTick
// node: 10-
// always: output "a", "b", "from a", "from b"

for (const name of ['a', 'b']) {
  process.nextTick(() => {
    console.log(name);
    process.nextTick(() => console.log(`from ${name}`));
  });
}
