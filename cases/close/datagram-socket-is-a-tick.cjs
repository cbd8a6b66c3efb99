// title: A UDP socket closes in a tick, not in the close phase
// rules: udp-ticks
// needs: dgram, setImmediate, process.nextTick
// always: output "close", "tick", "immediate"

const dgram = require('dgram');

const socket = dgram.createSocket('udp4').bind(0, '127.0.0.1', () => {
  setImmediate(() => console.log('immediate'));
  socket.close(() => console.log('close'));
  process.nextTick(() => console.log('tick'));
});
