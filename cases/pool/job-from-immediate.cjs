// title: A job submitted by an immediate waits for the rest of the check phase
// rules: poll-runs-io
// needs: fs, setImmediate
// always: output "second immediate", "stat"

const fs = require('node:fs');

setImmediate(() => {
  fs.stat(__filename, () => console.log('stat'));
  hold(10);
});
setImmediate(() => console.log('second immediate'));

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
