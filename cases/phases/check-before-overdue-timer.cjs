// title: A slow I/O callback makes a timer late, and the check phase still comes first
// rules: check-follows-poll, timer-not-early
// needs: fs, setTimeout, setImmediate
// node: 12-
// always: output "stat", "immediate", "timeout", "later"

require('fs').stat(__filename, () => {
  setTimeout(() => console.log('timeout'), 1);
  spin(3);
  console.log('stat');
  setImmediate(() => console.log('immediate'));
  setTimeout(() => setImmediate(() => console.log('later')), 1);
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
