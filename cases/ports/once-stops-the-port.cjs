// title: When its last listener is removed, a port keeps the remaining messages
// rules: port-starts-with-listener, port-delivery
// needs: worker_threads, setImmediate
// always: output "first listener 1", "immediate", "second listener 2"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', (n) => console.log(`first listener ${n}`));
port1.postMessage(1);
port1.postMessage(2);
setImmediate(() => {
  console.log('immediate');
  port2.once('message', (n) => console.log(`second listener ${n}`));
});
