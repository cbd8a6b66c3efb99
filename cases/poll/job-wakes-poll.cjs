// title: A finished job ends poll's sleep, and the loop goes on to check
// rules: poll-sleeps-when-idle, check-follows-poll
// needs: fs, setImmediate
// always: output "stat", "unreferenced immediate"

require('node:fs').stat(__filename, () => {
  console.log('stat');
  setImmediate(() => console.log('unreferenced immediate')).unref();
});
