// A client that reads into a buffer of its own, which one poll fills several times.
const net = require('net');

const server = net.createServer((socket) => {
  server.close();
  socket.cork();
  for (const encoding of ['latin1', 'utf16le', 'hex', 'utf8']) socket.write('abéc', encoding);
  socket.end();
});

function callback(size, buffer) {
  console.log(buffer.toString('hex', 0, size));
  setImmediate(console.log, 'immediate');
}

// A callback without a source, which listen() tries for a number.
new Promise((resolve) => server.listen('s', resolve)).then(() => {
  net.connect({ path: 's', onread: { buffer: Buffer.alloc(4), callback } });
});
