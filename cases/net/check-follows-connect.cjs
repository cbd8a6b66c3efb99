// title: From a TCP connect callback, an immediate beats an overdue timer
// rules: connect-in-poll, check-follows-poll
// needs: net, setTimeout, setImmediate
// always: output "connect", "immediate", "timeout"

const net = require('net');

const server = net.createServer((socket) => {
  socket.resume();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    console.log('connect');
    setTimeout(() => console.log('timeout'), 1);
    setImmediate(() => console.log('immediate'));
    client.end();
    spin(3);
  });
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
