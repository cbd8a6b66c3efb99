// title: A job submitted by a message listener misses that poll, even if it has finished
// rules: pool-next-poll
// needs: fs, worker_threads, setImmediate
// always: output "message", "immediate", "stat"

const fs = require('node:fs');
const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => {
  console.log('message');
  fs.stat(__filename, () => console.log('stat'));
  setImmediate(() => console.log('immediate'));
  hold(10);
});
port1.postMessage(0);

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
