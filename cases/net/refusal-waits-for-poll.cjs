// title: A refused TCP connection is reported in poll, after pending callbacks
// rules: connect-in-poll
// needs: net, setImmediate, process.nextTick
// always: calmly output "pending", "ECONNREFUSED", "immediate", "close"
// always: "pending" before "ECONNREFUSED" before "close"

const net = require('net');

const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close();
  const client = net.connect(port, '127.0.0.1');
  client.on('error', (error) => console.log(error.code)).on('close', () => console.log('close'));
  process.nextTick(() => net.connect('missing.sock').on('error', () => console.log('pending')));
  setImmediate(() => console.log('immediate'));
});
