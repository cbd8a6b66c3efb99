// title: What a socket callback sends is not read before that iteration's immediates
// rules: poll-one-snapshot, poll-runs-io
// needs: net, setImmediate
// always: output "server data", "immediate", "client data"

const net = require('net');

const server = net.createServer((socket) => {
  socket.once('data', () => {
    console.log('server data');
    setImmediate(() => console.log('immediate'));
    socket.end('pong');
  });
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  client.on('data', () => console.log('client data')).write('ping');
});
