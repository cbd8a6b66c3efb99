// title: A write that destroy() cuts off calls back in the close phase, before 'close'
// rules: close-cancels-requests
// needs: net, setImmediate, Buffer
// always: output "immediate", "callback undefined", "close" on node -20
// always: output "immediate", "callback ECANCELED", "close" on node 22.9-

const net = require('net');

let client;
const server = net.createServer((socket) => {
  socket.write(Buffer.alloc(16 << 20), (error) => console.log(`callback ${error?.code}`));
  socket.on('close', () => {
    console.log('close');
    client.destroy();
  });
  socket.destroy();
  setImmediate(() => console.log('immediate'));
  server.close();
});
server.listen('server.sock', () => (client = net.connect('server.sock').pause()));
