// title: 'listening' takes one tick for a path and two for an address
// rules: listen-tick
// needs: net, process.nextTick
// always: output "path", "tick 1", "address", "tick 2", "job"

const net = require('net');

const tcp = net.createServer().listen(0, '127.0.0.1', () => {
  console.log('address');
  tcp.close();
});
const unix = net.createServer().listen('server.sock', () => {
  console.log('path');
  unix.close();
});
process.nextTick(() => {
  console.log('tick 1');
  process.nextTick(() => console.log('tick 2'));
});
Promise.resolve().then(() => console.log('job'));
