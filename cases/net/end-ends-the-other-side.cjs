// title: A Unix socket that reads the end ends its own side, finishes and then closes
// rules: socket-end-order
// needs: net
// always: output "data", "end", "finish", "close"

const net = require('net');

const server = net.createServer((socket) => {
  for (const event of ['data', 'end', 'finish', 'close'])
    socket.on(event, () => console.log(event));
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock').end('x'));
