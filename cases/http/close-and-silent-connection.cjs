// title: In newer releases close() does not wait for a connection that has sent nothing
// rules: http-server-close
// needs: http, net, setImmediate
// always: output "immediate", "server close" on node -24.16
// always: output "server close", "immediate" on node 26.5-

const http = require('http');
const net = require('net');

const server = http.createServer().on('connection', (socket) => {
  server.close(() => console.log('server close'));
  setImmediate(() => {
    console.log('immediate');
    socket.destroy();
  });
});
server.listen('server.sock', () => net.connect('server.sock'));
