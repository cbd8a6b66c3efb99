// title: A write that overfills the kernel's buffers ends in a later poll, 'drain' first
// rules: write-large
// needs: net, setImmediate, Buffer
// always: output "returned false", "immediate", "drain", "written"

const net = require('net');

const server = net.createServer((socket) => {
  socket.on('drain', () => console.log('drain'));
  const room = socket.write(Buffer.alloc(16 << 20), () => {
    console.log('written');
    socket.end();
  });
  console.log(`returned ${room}`);
  setImmediate(() => console.log('immediate'));
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock').resume());
