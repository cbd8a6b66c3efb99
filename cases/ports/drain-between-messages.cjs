// title: Ticks and microtasks run between two messages of one port
// rules: drain-after-io, port-delivery
// needs: worker_threads, process.nextTick
// always: output "message 1", "tick 1", "promise 1", "message 2", "tick 2", "promise 2"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => {
  console.log(`message ${n}`);
  Promise.resolve().then(() => console.log(`promise ${n}`));
  process.nextTick(() => console.log(`tick ${n}`));
  if (n === 2) port2.close();
});
port1.postMessage(1);
port1.postMessage(2);
