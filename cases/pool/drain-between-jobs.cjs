// title: Ticks and microtasks run between two jobs that finished together
// rules: drain-after-io
// needs: fs, process.nextTick
// always: output "job", "tick", "promise", "job", "tick", "promise"

const fs = require('node:fs');

function done() {
  console.log('job');
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
}

fs.stat(__filename, done);
fs.stat(__filename, done);
hold(10);

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
