// title: At the top of an ES module, a queueMicrotask callback beats a tick
// rules: esm-entry-microtask
// needs: queueMicrotask, process.nextTick
// node: 14-26.13
// always: output "microtask", "tick"

process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
