// title: With a timer due, poll is still followed by check and close
// rules: check-follows-poll, close-after-check
// needs: worker_threads, setImmediate, setTimeout
// always: output "immediate", "close", "timer"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('close', () => console.log('close'));
port2.once('message', () => {
  setTimeout(() => console.log('timer'), 1);
  hold(5);
  port2.close();
  setImmediate(() => console.log('immediate'));
});
port1.postMessage(0);

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
