// title: Up to Node 22.17 a module runs in poll, so from libuv 1.45 an unreferenced timer that is due runs
// rules: esm-entry-phase, last-iteration
// needs: setTimeout
// always: output "start", "end" on libuv -1.44
// always: output "start", "end", "timeout" on node -22.17 on libuv 1.45-
// always: output "start", "end" on node 24.16-

console.log('start');
setTimeout(() => console.log('timeout'), 1).unref();
spin(3);
console.log('end');

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
