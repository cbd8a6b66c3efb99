// title: What a poll callback leaves pending runs before that iteration's immediates
// rules: pending-after-poll
// needs: net, setImmediate
// always: output "error", "immediate" on libuv 1.44.2-
// always: output "immediate", "error" on libuv -1.44.1

const net = require('net');

const server = net.createServer((socket) => {
  setImmediate(() => console.log('immediate'));
  net.connect('missing.sock').on('error', () => console.log('error'));
  socket.destroy();
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock'));
