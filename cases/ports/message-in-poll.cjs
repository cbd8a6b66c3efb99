// title: A message arrives after a due timer and before an immediate
// rules: port-delivery, poll-runs-io
// needs: worker_threads, setImmediate, setTimeout
// always: output "script", "timer", "message", "immediate"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
setImmediate(() => console.log('immediate'));
port1.postMessage(0);
setTimeout(() => console.log('timer'), 1);
hold(5);
console.log('script');

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
