// title: A server closes a tick after its last socket is destroyed, ahead of that socket
// rules: server-close-tick
// needs: net, setImmediate, process.nextTick
// always: output "destroying", "server close", "tick", "socket close"

const net = require('net');

const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  server.close(() => console.log('server close'));
  setImmediate(() => {
    console.log('destroying');
    socket.on('close', () => console.log('socket close')).destroy();
    process.nextTick(() => console.log('tick'));
  });
});
server.listen('server.sock', () => net.connect('server.sock'));
