// title: A message is kept until the port has a listener
// rules: port-starts-with-listener
// needs: worker_threads, setImmediate
// always: output "listening", "message"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port1.postMessage(0);
setImmediate(() => {
  port2.once('message', () => console.log('message'));
  console.log('listening');
});
