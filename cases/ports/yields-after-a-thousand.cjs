// title: A port that keeps feeding itself lets the loop go on after 1000 messages
// rules: port-yields
// needs: worker_threads, setImmediate
// always: output "immediate after 1000", "done"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => {
  if (++count < 1100) return port1.postMessage(0);
  console.log('done');
  return port2.close();
});
port1.postMessage(0);
setImmediate(() => console.log(`immediate after ${count}`));
