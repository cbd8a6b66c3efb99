// title: Two ports that answer each other let a check phase run after each round
// rules: port-delivery, poll-one-snapshot
// needs: worker_threads, setImmediate
// always: output "ping", "pong", "immediate 1", "ping", "pong", "immediate 2"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port1.on('message', (round) => {
  console.log('ping');
  port1.postMessage(round);
});
port2.on('message', (round) => {
  console.log('pong');
  if (round === 2) port2.close();
  else port2.postMessage(round + 1);
});
port2.postMessage(1);
turns(2);

// Prints a line in each of the next check phases.
function turns(count, n = 1) {
  setImmediate(() => {
    console.log(`immediate ${n}`);
    if (n < count) turns(count, n + 1);
  });
}
