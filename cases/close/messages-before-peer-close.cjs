// title: Messages posted before close() still arrive, and one posted after it does not
// rules: port-peer-closes
// needs: worker_threads
// always: output "message 1", "message 2", "peer closed"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => console.log(`message ${n}`));
port2.on('close', () => console.log('peer closed'));
port1.postMessage(1);
port1.postMessage(2);
port1.close();
port1.postMessage(3);
