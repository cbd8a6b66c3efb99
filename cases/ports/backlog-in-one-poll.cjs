// title: A backlog of more than 1000 messages is delivered in one poll
// rules: port-yields
// needs: worker_threads, setImmediate
// always: output "done", "immediate after 1100"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => {
  if (++count < 1100) return;
  console.log('done');
  port2.close();
});
for (let n = 0; n < 1100; n++) port1.postMessage(n);
setImmediate(() => console.log(`immediate after ${count}`));
