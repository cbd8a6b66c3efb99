// title: A message posted by a pool callback arrives in the same poll
// rules: poll-shared-wakeup, fs-io-uring
// needs: fs, worker_threads, setImmediate
// always: output "stat", "message", "immediate" without io_uring
// sometimes: output "stat", "immediate", "message" on node 20.3-20.11.0

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
require('node:fs').stat(__filename, () => {
  console.log('stat');
  setImmediate(() => console.log('immediate'));
  port1.postMessage(0);
});
