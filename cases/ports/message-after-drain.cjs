// title: A message is not a microtask: it waits for ticks and promise jobs queued after it
// rules: port-delivery
// needs: worker_threads, process.nextTick
// always: output "tick", "promise 1", "promise 2", "message"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
port1.postMessage(0);
Promise.resolve()
  .then(() => console.log('promise 1'))
  .then(() => console.log('promise 2'));
process.nextTick(() => console.log('tick'));
