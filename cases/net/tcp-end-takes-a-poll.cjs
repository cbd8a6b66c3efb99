// title: Over TCP, waiting data and the end of the stream take two polls
// rules: read-coalesces
// needs: net, setImmediate
// always: output "data", "immediate", "end"

const net = require('net');

const server = net.createServer((socket) => {
  socket.write('x');
  socket.destroy();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('data', () => {
    console.log('data');
    setImmediate(() => console.log('immediate'));
  });
  client.on('end', () => console.log('end'));
});
