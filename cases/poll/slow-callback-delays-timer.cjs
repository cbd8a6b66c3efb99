// title: A timer that falls due during poll waits for the other I/O callbacks
// rules: timer-not-early, poll-runs-io, port-delivery
// needs: worker_threads, setTimeout
// always: output "slow", "next", "timer"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', (name) => {
  console.log(name);
  if (name === 'next') return port2.close();
  setTimeout(() => console.log('timer'), 1);
  return hold(10);
});
port1.postMessage('slow');
port1.postMessage('next');

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
