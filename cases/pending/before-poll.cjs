// title: Pending callbacks run before those of poll, even of an event that came first
// rules: pending-before-poll
// needs: net
// always: output "error", "connection"

const net = require('net');

const server = net.createServer((socket) => {
  console.log('connection');
  socket.end();
  server.close();
});
server.listen('server.sock', () => {
  net.connect('server.sock');
  net.connect('missing.sock').on('error', () => console.log('error'));
});
