// title: A waiting message keeps poll from sleeping until a distant timer
// rules: poll-sleeps-when-idle
// needs: worker_threads, setTimeout
// always: calmly output "message", "timer"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
setTimeout(() => console.log('timer'), 150);
port1.postMessage(0);
