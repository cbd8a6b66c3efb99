// title: A reset gives the peer 'error' in poll and 'close' after the immediates
// rules: socket-end-order, close-after-check
// needs: net, setImmediate
// node: 18.3-
// always: output "ECONNRESET", "immediate", "close"

const net = require('net');

const server = net.createServer((socket) => {
  socket.once('data', () => socket.resetAndDestroy());
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net
    .connect(server.address().port, '127.0.0.1')
    .on('close', () => console.log('close'));
  client.on('error', (error) => {
    console.log(error.code);
    setImmediate(() => console.log('immediate'));
  });
  client.write('x');
});
