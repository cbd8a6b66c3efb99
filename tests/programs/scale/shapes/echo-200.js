// Large: 200 round trips on one connection.
const net = require('net');
const server = net.createServer((peer) => peer.pipe(peer)).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write('x'));
  let trips = 0;
  client.on('data', () => ++trips < 200 ? client.write('x') : client.end());
  client.on('close', () => server.close(() => console.log('trips', trips)));
});
