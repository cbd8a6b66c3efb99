// title: An error of a job submitted in poll is not delivered by the pending passes that follow
// rules: fs-errors-in-poll, pool-next-poll
// needs: fs, setImmediate
// always: output "immediate", "ENOENT"

const fs = require('node:fs');

fs.stat(__filename, () => {
  fs.stat('missing', (error) => console.log(error.code));
  setImmediate(() => console.log('immediate'));
  hold(10);
});

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
