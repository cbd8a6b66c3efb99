// title: After destroy() in poll, 'close' comes after the immediates and before a due timer
// rules: close-after-check
// needs: net, setTimeout, setImmediate, process.nextTick
// always: output "destroyed true", "tick", "immediate", "close", "timeout"

const net = require('net');

const server = net.createServer((socket) => {
  socket.on('close', () => console.log('close')).destroy();
  console.log(`destroyed ${socket.destroyed}`);
  setTimeout(() => console.log('timeout'), 1);
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  server.close();
  const until = Date.now() + 5;
  while (Date.now() < until);
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1'));
