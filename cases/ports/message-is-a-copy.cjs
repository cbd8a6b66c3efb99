// title: A message is copied when it is posted, not when it arrives
// rules: port-messages-fifo
// needs: worker_threads
// always: output "changed", "as posted"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', ({ text }) => console.log(text));
const message = { text: 'as posted' };
port1.postMessage(message);
message.text = 'changed';
console.log(message.text);
