// An echo server, with the addresses and counts that both ends report.
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.once('data', () => {
    const paired = socket.remotePort === client.localPort && socket.localPort === client.remotePort;
    console.log(socket.remoteAddress, socket.remoteFamily, paired, socket.server === server);
  });
  socket.pipe(socket);
});
const client = new net.Socket().setEncoding('utf8').setNoDelay();

server.listen({ port: 0, host: '127.0.0.1' }, async () => {
  const { address, family, port } = server.address();
  console.log(address, family, server.listening, net.isIP(address), client.pending);
  client.connect({ host: address, port }).write('héllo');
  console.log(client.readyState, client.connecting);
  client.on('close', () => {
    console.log(client.bytesRead, client.bytesWritten, client.readyState);
    net.connect(port, address).on('error', ({ code, errno, syscall }) => {
      console.log(code, errno, syscall);
      server.close((error) => console.log(error.code));
    });
  });
  for await (const reply of client) {
    console.log(reply);
    client.end();
  }
});
