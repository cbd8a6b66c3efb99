// title: An unreferenced immediate keeps its place in a batch
// rules: immediate-unref, immediate-fifo
// needs: setImmediate
// node: 12-
// always: output "a", "unreferenced", "c"

setImmediate(() => console.log('a'));
setImmediate(() => console.log('unreferenced')).unref();
setImmediate(() => console.log('c'));
