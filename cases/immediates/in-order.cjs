// title: Immediates run after the script, in the order they were set
// rules: immediate-fifo, sync-first
// needs: setImmediate
// node: 10-
// always: output "end", "a", "b", "c"

for (const name of ['a', 'b', 'c']) setImmediate(() => console.log(name));
console.log('end');
