// title: Writes made before the reader polls arrive as one chunk
// rules: read-coalesces
// needs: net
// always: output "data ab", "end"

const net = require('net');

const server = net.createServer((socket) => {
  socket.write('a');
  socket.end('b');
  server.close();
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock');
  client.on('data', (data) => console.log(`data ${data}`)).on('end', () => console.log('end'));
});
