// title: Up to Node 22.17 a module runs in poll, so an immediate beats an overdue timer
// rules: esm-entry-phase
// needs: setTimeout, setImmediate
// node: 14-
// always: output "immediate", "timeout" on node -22.17
// always: output "timeout", "immediate" on node 22.18-22
// always: output "timeout", "immediate" on node 24.16-

setTimeout(() => console.log('timeout'), 1);
setImmediate(() => console.log('immediate'));
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
