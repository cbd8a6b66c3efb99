// title: After the script, a tick beats a queueMicrotask callback that was queued first
// rules: tick-before-microtask
// needs: queueMicrotask, process.nextTick
// node: 12-
// always: output "tick", "microtask"

queueMicrotask(() => console.log('microtask'));
process.nextTick(() => console.log('tick'));
