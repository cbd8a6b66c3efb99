// An empty datagram, one that is too long, and a socket that gives its port back.
const dgram = require('dgram');

const socket = dgram.createSocket('udp4').bind(() => {
  const { port } = socket.address();
  socket.send(Buffer.alloc(70000), port, (error) => console.log(error.code));
  socket.send('', port, (error, size) => console.log(error, size));
});

socket.on('message', (message, { port }) => {
  console.log(message.length);
  socket.connect(port, () => {
    socket.disconnect();
    console.log(socket.address());
    socket.close();
  });
});
