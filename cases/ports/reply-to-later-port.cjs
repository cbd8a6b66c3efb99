// title: A message to a port that poll has not reached yet arrives in the same poll
// rules: port-delivery
// needs: worker_threads, setImmediate
// always: output "question", "reply", "immediate"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port1.once('message', () => {
  console.log('question');
  setImmediate(() => console.log('immediate'));
  port1.postMessage(0);
});
port2.once('message', () => console.log('reply'));
port2.postMessage(0);
