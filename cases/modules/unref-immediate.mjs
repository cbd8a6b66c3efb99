// title: Up to Node 22.17 a module runs in poll, so a check phase follows even with nothing alive
// rules: esm-entry-phase
// needs: setImmediate
// node: 14-
// always: output "start", "end", "immediate" on node -22.17
// always: output "start", "end" on node 22.18-22
// always: output "start", "end" on node 24.16-

console.log('start');
setImmediate(() => console.log('immediate')).unref();
console.log('end');
