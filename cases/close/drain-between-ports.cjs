// title: Ticks and microtasks run between two 'close' events
// rules: drain-after-io, close-reverse-order
// needs: worker_threads, process.nextTick
// always: output "close b", "tick b", "promise b", "close a", "tick a", "promise a"

const { MessageChannel } = require('node:worker_threads');

for (const name of ['a', 'b']) {
  const { port1 } = new MessageChannel();
  port1.on('close', () => {
    console.log(`close ${name}`);
    Promise.resolve().then(() => console.log(`promise ${name}`));
    process.nextTick(() => console.log(`tick ${name}`));
  });
  port1.close();
}
