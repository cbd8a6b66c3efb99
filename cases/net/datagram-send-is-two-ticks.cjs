// title: A datagram is sent in a tick, and its callback takes another
// rules: udp-ticks
// needs: dgram, process.nextTick
// always: output "tick 1", "sent", "tick 2", "message"

const dgram = require('dgram');

const socket = dgram.createSocket('udp4').on('message', () => {
  console.log('message');
  socket.close();
});
socket.bind(0, '127.0.0.1', () => {
  socket.send('x', socket.address().port, '127.0.0.1', () => console.log('sent'));
  process.nextTick(() => {
    console.log('tick 1');
    process.nextTick(() => console.log('tick 2'));
  });
});
