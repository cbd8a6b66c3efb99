// title: A port with a message listener does not hold the loop open once it is unreferenced
// rules: port-starts-with-listener, timer-unref, loop-alive
// needs: worker_threads, setInterval
// always: output "unreferenced"
// never: prints "held open"

const { MessageChannel } = require('node:worker_threads');

const { port1 } = new MessageChannel();
port1.on('message', () => {});
port1.unref();
console.log('unreferenced');

// This interval has a twentieth run only if the port holds the loop open.
let runs = 0;
setInterval(() => {
  if (++runs !== 20) return;
  console.log('held open');
  port1.close();
}, 1).unref();
