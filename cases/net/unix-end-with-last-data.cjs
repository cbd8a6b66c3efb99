// title: Before libuv 1.52 a closed Unix socket's data and end arrive in one poll
// rules: read-after-hang-up
// needs: net, setImmediate
// always: output "data", "end", "immediate" on libuv -1.51
// always: output "data", "immediate", "end" on libuv 1.52-

const net = require('net');

const server = net.createServer((socket) => {
  socket.write('x');
  socket.destroy();
  server.close();
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock').on('end', () => console.log('end'));
  client.on('data', () => {
    console.log('data');
    setImmediate(() => console.log('immediate'));
  });
});
