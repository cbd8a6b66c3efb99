// title: Ports are served in the order they were created, each until it is empty
// rules: port-delivery
// needs: worker_threads
// always: output "a 1", "a 2", "b 1", "b 2"

const { MessageChannel } = require('node:worker_threads');

const [a, b] = ['a', 'b'].map((name) => {
  const { port1, port2 } = new MessageChannel();
  port2.on('message', (n) => {
    console.log(`${name} ${n}`);
    if (n === 2) port2.close();
  });
  return port1;
});
for (const n of [1, 2]) {
  b.postMessage(n);
  a.postMessage(n);
}
