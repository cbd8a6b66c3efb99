// title: A job submitted by a pool callback misses that poll, even if it has finished
// rules: pool-next-poll
// needs: fs, setImmediate
// always: output "first", "immediate", "second"

const fs = require('node:fs');

fs.stat(__filename, () => {
  console.log('first');
  fs.stat(__filename, () => console.log('second'));
  setImmediate(() => console.log('immediate'));
  hold(10);
});

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
