// title: A write made while connecting is done by a 'connect' listener, in its turn
// rules: write-callback-tick, connect-in-poll
// needs: net, setImmediate
// always: output "written", "connect", "ready"

const net = require('net');

const server = net.createServer((socket) => {
  socket.resume();
  server.close();
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock');
  client.write('x', () => console.log('written'));
  client.on('connect', () => console.log('connect')).on('ready', () => console.log('ready'));
  client.on('ready', () => setImmediate(() => client.end()));
});
