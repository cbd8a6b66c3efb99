// title: A socket's time-out shares the list of timers with the same delay
// rules: socket-timeout
// needs: net, setTimeout
// always: output "earlier timer", "socket timeout", "later timer"

const net = require('net');

const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  setTimeout(() => console.log('earlier timer'), 5);
  socket.setTimeout(5, () => console.log('socket timeout'));
  setTimeout(() => {
    console.log('later timer');
    socket.destroy();
  }, 5);
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock'));
