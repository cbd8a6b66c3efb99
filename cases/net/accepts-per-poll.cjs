// title: From libuv 1.45 each waiting connection takes a poll of its own
// rules: accept-per-poll
// needs: net, setImmediate
// always: output "connection 1", "connection 2", "immediate" on libuv -1.44
// always: output "connection 1", "immediate", "connection 2" on libuv 1.45-

const net = require('net');

let count = 0;
const server = net.createServer((socket) => {
  console.log(`connection ${++count}`);
  socket.destroy();
  if (count === 1) setImmediate(() => console.log('immediate'));
  else server.close();
});
server.listen('server.sock', () => {
  net.connect('server.sock');
  net.connect('server.sock');
});
