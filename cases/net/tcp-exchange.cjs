// title: A ping and a pong over TCP, event by event
// rules: socket-end-order, connect-in-poll
// needs: net
// always: calmly output "connect", "server ping", "server finish", "client pong", "client end", "client finish", "client close", "server end", "server close" on libuv 1.44.2-
// always: "connect" before "server ping" before "client pong" before "client end" before "client finish" before "client close"
// always: "client end" before "server end" before "server close"

const net = require('net');

function trace(name, socket) {
  socket.on('data', (data) => console.log(`${name} ${data}`));
  for (const event of ['end', 'finish', 'close'])
    socket.on(event, () => console.log(`${name} ${event}`));
}
const server = net.createServer((socket) => {
  trace('server', socket);
  socket.once('data', () => socket.end('pong'));
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => console.log('connect'));
  trace('client', client);
  client.write('ping');
});
