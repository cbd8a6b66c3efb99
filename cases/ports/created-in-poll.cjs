// title: A channel made by a message listener is first served in the next poll
// rules: port-delivery, poll-one-snapshot
// needs: worker_threads, setImmediate
// always: output "outer", "immediate", "inner"

const { MessageChannel } = require('node:worker_threads');

function send(listener) {
  const { port1, port2 } = new MessageChannel();
  port2.once('message', listener);
  port1.postMessage(0);
}

send(() => {
  console.log('outer');
  send(() => console.log('inner'));
  setImmediate(() => console.log('immediate'));
});
