// title: A port closed by an immediate reports in the same iteration
// rules: close-after-check
// needs: worker_threads, setImmediate
// always: output "same batch", "close", "next iteration"

const { MessageChannel } = require('node:worker_threads');

const { port1 } = new MessageChannel();
port1.on('close', () => console.log('close'));
setImmediate(() => {
  setImmediate(() => console.log('next iteration'));
  port1.close();
});
setImmediate(() => console.log('same batch'));
