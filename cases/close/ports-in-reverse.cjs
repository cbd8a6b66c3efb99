// title: Ports closed in one iteration report in reverse order
// rules: close-reverse-order
// needs: worker_threads
// always: output "c", "a", "b"

const { MessageChannel } = require('node:worker_threads');

const [a, b, c] = ['a', 'b', 'c'].map((name) => {
  const { port1 } = new MessageChannel();
  return port1.on('close', () => console.log(name));
});
b.close();
a.close();
c.close();
