// title: The 'error' of destroy() is a tick, and only 'close' waits for the close phase
// rules: close-after-check, socket-destroy-ticks
// needs: net, setImmediate, process.nextTick
// always: output "error", "tick", "immediate", "close true"

const net = require('net');

const server = net.createServer((socket) => {
  socket
    .on('error', () => console.log('error'))
    .on('close', (failed) => console.log(`close ${failed}`));
  setImmediate(() => console.log('immediate'));
  socket.destroy(new Error('stop'));
  process.nextTick(() => console.log('tick'));
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock'));
