// title: After destroy() in an immediate, 'close' comes between this batch and the next
// rules: close-after-check
// needs: net, setImmediate
// always: output "same batch", "close", "next batch"

const net = require('net');

const server = net.createServer((socket) => {
  setImmediate(() => {
    socket.on('close', () => console.log('close')).destroy();
    setImmediate(() => console.log('next batch'));
  });
  setImmediate(() => console.log('same batch'));
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock'));
