// title: A failed Unix connect is reported after the timers and before the immediates
// rules: pending-connect-error, pending-before-poll, close-after-check
// needs: net, setTimeout, setImmediate, process.nextTick
// always: output "tick", "timeout", "ENOENT", "immediate", "close"

const net = require('net');

setImmediate(() => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timeout'), 1);
  const socket = net.connect('missing.sock');
  socket.on('error', (error) => console.log(error.code)).on('close', () => console.log('close'));
  process.nextTick(() => console.log('tick'));
  const until = Date.now() + 5;
  while (Date.now() < until);
});
