// title: Sockets close in reverse order, with ticks between them
// rules: close-reverse-order, drain-after-io
// needs: net, process.nextTick
// always: output "close c", "tick c", "close b", "tick b", "close a", "tick a"

const net = require('net');

for (const name of ['a', 'b', 'c']) {
  const socket = net.connect('missing.sock').destroy();
  socket.on('close', () => {
    console.log(`close ${name}`);
    process.nextTick(() => console.log(`tick ${name}`));
  });
}
