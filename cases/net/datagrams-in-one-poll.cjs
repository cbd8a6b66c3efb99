// title: Waiting datagrams are read in one poll, with ticks between them
// rules: udp-receive, drain-after-io
// needs: dgram, setImmediate, process.nextTick
// always: calmly output "message a", "tick a", "message b", "tick b", "immediate"
// always: "message a" before "tick a" before "message b" before "tick b"

const dgram = require('dgram');

const socket = dgram.createSocket('udp4').on('message', (message) => {
  console.log(`message ${message}`);
  process.nextTick(() => console.log(`tick ${message}`));
  if (`${message}` === 'a') setImmediate(() => console.log('immediate'));
  else socket.close();
});
socket.bind(0, '127.0.0.1', () => {
  for (const message of ['a', 'b']) socket.send(message, socket.address().port, '127.0.0.1');
});
