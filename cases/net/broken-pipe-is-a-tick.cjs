// title: A write that fails at once calls back in a tick, and 'error' follows
// rules: write-callback-tick
// needs: net, setImmediate, process.nextTick
// always: output "callback EPIPE", "tick", "error EPIPE", "immediate", "close"

const net = require('net');

let client;
const server = net.createServer((socket) => {
  client.destroy();
  socket
    .on('error', (error) => console.log(`error ${error.code}`))
    .on('close', () => console.log('close'));
  socket.write('x', (error) => console.log(`callback ${error.code}`));
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('immediate'));
  server.close();
});
server.listen('server.sock', () => (client = net.connect('server.sock')));
