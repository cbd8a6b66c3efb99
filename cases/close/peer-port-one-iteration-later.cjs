// title: The other end of a closed port closes one iteration later
// rules: port-peer-closes, close-after-check
// needs: worker_threads, setImmediate
// always: output "immediate 1", "closed", "immediate 2", "peer closed", "immediate 3"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port1.on('close', () => console.log('closed'));
port2.on('close', () => console.log('peer closed'));
port1.close();
turns(3);

// Prints a line in each of the next check phases.
function turns(count, n = 1) {
  setImmediate(() => {
    console.log(`immediate ${n}`);
    if (n < count) turns(count, n + 1);
  });
}
