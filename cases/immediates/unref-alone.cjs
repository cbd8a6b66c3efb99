// title: An unreferenced immediate does not run when nothing holds the loop open
// rules: dead-loop-skipped, immediate-unref, loop-alive
// needs: setImmediate
// node: 12-
// always: output "start", "end"

console.log('start');
setImmediate(() => console.log('immediate')).unref();
console.log('end');
