// title: After end() in a poll callback, 'finish' comes before that iteration's immediates
// rules: pending-shutdown, pending-after-poll
// needs: net, setImmediate, process.nextTick
// always: output "tick", "finish", "immediate" on libuv 1.44.2-
// always: output "tick", "immediate", "finish" on libuv -1.44.1

const net = require('net');

const server = net.createServer((socket) => {
  setImmediate(() => console.log('immediate'));
  socket.end(() => console.log('finish'));
  process.nextTick(() => console.log('tick'));
  server.close();
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1'));
