// title: A write that the kernel takes at once calls back in a tick
// rules: write-callback-tick
// needs: net, process.nextTick
// always: output "written", "tick", "job"

const net = require('net');

const server = net.createServer((socket) => {
  Promise.resolve().then(() => console.log('job'));
  socket.write('x', () => console.log('written'));
  process.nextTick(() => console.log('tick'));
  socket.end();
  server.close();
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
