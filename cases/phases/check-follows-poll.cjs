// title: From an I/O callback, an immediate beats a zero timeout
// rules: check-follows-poll
// needs: fs, setTimeout, setImmediate
// node: 12-
// always: output "immediate", "timeout"

require('fs').stat(__filename, () => {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
