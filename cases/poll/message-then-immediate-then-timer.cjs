// title: From a message listener, an immediate beats a timer that is already due
// rules: port-delivery, check-follows-poll
// needs: worker_threads, setImmediate, setTimeout
// always: output "immediate", "timer"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.once('message', () => {
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  hold(5);
});
port1.postMessage(0);

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
