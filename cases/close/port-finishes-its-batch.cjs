// title: A port closed by its own listener still delivers the messages that were waiting
// rules: port-delivery, close-after-check
// needs: worker_threads
// always: output "message 1", "message 2", "close"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => {
  console.log(`message ${n}`);
  port2.close();
});
port2.on('close', () => console.log('close'));
port1.postMessage(1);
port1.postMessage(2);
