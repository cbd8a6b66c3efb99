// title: With allowHalfOpen a socket can still write after it has read the end
// rules: socket-end-order
// needs: net, setImmediate
// always: output "server end", "writable true", "client late", "client end"

const net = require('net');

const server = net.createServer({ allowHalfOpen: true }, (socket) => {
  socket.on('end', () => {
    console.log('server end');
    setImmediate(() => {
      console.log(`writable ${socket.writable}`);
      socket.end('late');
    });
  });
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1').end();
  client
    .on('data', (data) => console.log(`client ${data}`))
    .on('end', () => console.log('client end'));
});
