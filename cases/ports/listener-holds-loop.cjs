// title: A port with a message listener holds the loop open for an unreferenced timer
// rules: port-starts-with-listener, loop-alive
// needs: worker_threads, setTimeout
// always: output "script", "timer"

const { MessageChannel } = require('node:worker_threads');

const { port1 } = new MessageChannel();
port1.on('message', () => {});
setTimeout(() => {
  console.log('timer');
  port1.close();
}, 30).unref();
console.log('script');
