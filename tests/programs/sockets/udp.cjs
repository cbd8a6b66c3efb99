// A connected socket, one that binds itself, and the forms of send().
const dgram = require('dgram');

const server = dgram.createSocket('udp4', (message, { address, port, size }) => {
  console.log(`${message}`, address, size);
  server.send([Buffer.from('re: '), message], port, address, () => server.close());
});
const client = dgram.createSocket({ type: 'udp4' }).on('message', (message) => {
  console.log(`${message}`);
  client.close();
  try {
    client.address();
  } catch (error) {
    console.log(error.code);
  }
});
server.bind({ address: '127.0.0.1' }, () => {
  client.connect(server.address().port, () => {
    client.send('a ping', 2, 4, (error, count) => console.log(error, count));
  });
});
