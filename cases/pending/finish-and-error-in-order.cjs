// title: A shutdown and a failed connect share one queue
// rules: pending-shutdown, pending-before-poll
// needs: net, setImmediate
// always: output "first error", "finish", "second error" on libuv 1.44.2-
// always: calmly output "first error", "second error", "finish" on libuv -1.44.1

const net = require('net');

const server = net.createServer((socket) =>
  setImmediate(() => {
    net.connect('missing.sock').on('error', () => console.log('first error'));
    socket.end(() => console.log('finish'));
    net.connect('missing.sock').on('error', () => console.log('second error'));
    server.close();
  }),
);
server.listen('server.sock', () => net.connect('server.sock'));
