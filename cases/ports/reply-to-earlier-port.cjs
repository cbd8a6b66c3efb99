// title: A message to a port that poll has passed waits for the next poll
// rules: port-delivery
// needs: worker_threads, setImmediate
// always: output "question", "immediate", "reply"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => {
  console.log('question');
  port2.postMessage(0);
  setImmediate(() => console.log('immediate'));
});
port1.once('message', () => console.log('reply'));
port1.postMessage(0);
