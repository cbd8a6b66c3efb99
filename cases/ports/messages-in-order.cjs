// title: Messages on one port arrive in the order they were posted, after the script
// rules: port-messages-fifo
// needs: worker_threads
// always: output "posted", "1", "2", "3"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => {
  console.log(`${n}`);
  if (n === 3) port2.close();
});
for (const n of [1, 2, 3]) port1.postMessage(n);
console.log('posted');
