// title: destroy() before the shutdown is reported leaves no 'finish'
// rules: close-cancels-requests, stream-destroy
// needs: net, setImmediate, process.nextTick
// node: 18-20,22.3-
// always: output "immediate", "close" on node -20.12
// always: output "callback ERR_STREAM_DESTROYED", "immediate", "close" on node 22.3-

const net = require('net');

const server = net.createServer((socket) => {
  socket.on('finish', () => console.log('finish')).on('close', () => console.log('close'));
  socket.end((error) => console.log(`callback ${error?.code}`));
  process.nextTick(() => socket.destroy());
  setImmediate(() => console.log('immediate'));
  server.close();
});
server.listen('server.sock', () => net.connect('server.sock'));
