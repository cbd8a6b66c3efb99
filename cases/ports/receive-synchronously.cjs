// title: receiveMessageOnPort takes the oldest message at once, and no listener sees it
// rules: port-messages-fifo
// needs: worker_threads
// always: output "took 1", "message 2"

const { MessageChannel, receiveMessageOnPort } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', (n) => console.log(`message ${n}`));
port1.postMessage(1);
port1.postMessage(2);
console.log(`took ${receiveMessageOnPort(port2).message}`);
