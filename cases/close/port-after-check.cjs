// title: A port's 'close' event comes after the immediates and before the next timers
// rules: close-after-check
// needs: worker_threads, setImmediate, setTimeout
// always: output "immediate 1", "close", "timer", "immediate 2"

const { MessageChannel } = require('node:worker_threads');

const { port1 } = new MessageChannel();
port1.on('close', () => console.log('close'));
port1.close();
setImmediate(() => {
  console.log('immediate 1');
  setImmediate(() => console.log('immediate 2'));
  setTimeout(() => console.log('timer'), 1);
  hold(5);
});

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
