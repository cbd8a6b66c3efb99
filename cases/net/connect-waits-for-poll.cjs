// title: A connection is reported in poll, after pending callbacks
// rules: connect-in-poll
// needs: net, process.nextTick
// always: output "tick", "pending", "connect"

const net = require('net');

const server = net.createServer((socket) => {
  socket.resume();
  server.close();
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock', () => {
    console.log('connect');
    client.end();
  });
  net.connect('missing.sock').on('error', () => console.log('pending'));
  process.nextTick(() => console.log('tick'));
});
