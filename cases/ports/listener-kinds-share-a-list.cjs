// title: Listeners added with on, onmessage and addEventListener run in the order they were added
// rules: port-listeners
// needs: worker_threads
// always: output "on x", "onmessage x", "addEventListener x"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (data) => console.log(`on ${data}`));
port2.onmessage = (event) => console.log(`onmessage ${event.data}`);
port2.addEventListener('message', (event) => {
  console.log(`addEventListener ${event.data}`);
  port2.close();
});
port1.postMessage('x');
