// title: Clearing the first, a middle or the last immediate leaves the others in order
// rules: immediate-clear
// needs: setImmediate
// node: 10-
// always: output "b", "d", "f"

const queued = ['a', 'b', 'c', 'd', 'e'].map((name) => setImmediate(() => console.log(name)));
for (const index of [0, 2, 4]) clearImmediate(queued[index]);
setImmediate(() => console.log('f'));
