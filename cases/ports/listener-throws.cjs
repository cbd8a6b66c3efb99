// title: An exception in a message listener is raised after the other listeners, and the next message waits for the next poll
// rules: port-listeners, port-yields
// needs: worker_threads, setImmediate, process.on
// always: output "first 1", "second 1", "caught", "immediate", "first 2", "second 2"

const { MessageChannel } = require('node:worker_threads');

process.on('uncaughtException', () => console.log('caught'));
const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => {
  console.log(`first ${n}`);
  if (n === 1) throw new Error('from a listener');
  port2.close();
});
port2.on('message', (n) => console.log(`second ${n}`));
port1.postMessage(1);
port1.postMessage(2);
setImmediate(() => console.log('immediate'));
