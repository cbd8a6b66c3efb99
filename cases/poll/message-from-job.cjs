// title: A message posted by a pool callback arrives in the same poll
// rules: poll-shared-wakeup
// needs: fs, worker_threads, setImmediate
// always: output "stat", "message", "immediate"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
require('node:fs').stat(__filename, () => {
  console.log('stat');
  setImmediate(() => console.log('immediate'));
  port1.postMessage(0);
});
