// title: No job finishes between the messages of one poll
// rules: poll-shared-wakeup
// needs: fs, worker_threads
// always: "message a" before "message b"
// never: "message a" before "stat" before "message b"
// sometimes: output "stat", "message a", "message b"

const { MessageChannel } = require('node:worker_threads');

for (const name of ['a', 'b']) {
  const { port1, port2 } = new MessageChannel();
  port2.once('message', () => console.log(`message ${name}`));
  port1.postMessage(0);
}
require('node:fs').stat(__filename, () => console.log('stat'));
hold(5);

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
