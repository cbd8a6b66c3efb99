// title: An immediate set by an immediate runs after those already queued
// rules: immediate-fifo
// needs: setImmediate
// node: 10-
// always: output "a", "b", "from a", "from b"

for (const name of ['a', 'b']) {
  setImmediate(() => {
    console.log(name);
    setImmediate(() => console.log(`from ${name}`));
  });
}
