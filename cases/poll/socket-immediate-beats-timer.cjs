// title: From a socket callback, an immediate beats a timer that is due
// rules: check-follows-poll
// needs: net, setTimeout, setImmediate
// always: output "immediate", "timeout"

const net = require('net');

const server = net.createServer((socket) => {
  socket.on('data', () => {
    setTimeout(() => console.log('timeout'), 1);
    setImmediate(() => console.log('immediate'));
    const until = Date.now() + 5;
    while (Date.now() < until);
  });
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock').end('x'));
