// title: A port closed by a 'close' listener waits a whole iteration
// rules: close-next-iteration
// needs: worker_threads, setImmediate
// always: output "close a", "immediate", "close b"

const { MessageChannel } = require('node:worker_threads');

const a = new MessageChannel().port1;
const b = new MessageChannel().port1;
b.on('close', () => console.log('close b'));
a.on('close', () => {
  console.log('close a');
  b.close();
  setImmediate(() => console.log('immediate'));
});
a.close();
