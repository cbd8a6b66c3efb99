// title: A chain of immediates does not keep poll from accepting a connection
// rules: poll-runs-io, connect-in-poll
// needs: net, setImmediate
// always: calmly output "listening", "connection", "chain over"
// always: "listening" before "connection"

const net = require('net');

const server = net.createServer((socket) => {
  console.log('connection');
  socket.destroy();
  server.close();
});
const spin = (left) => (left > 0 ? setImmediate(spin, left - 1) : console.log('chain over'));
server.listen('server.sock', () => {
  console.log('listening');
  net.connect('server.sock');
  spin(5);
});
