// title: A file request made by a socket callback is not served before the immediates
// rules: poll-one-snapshot, poll-shared-wakeup
// needs: fs, net, setImmediate
// always: calmly output "connection", "immediate", "stat"
// always: "connection" before "immediate"

const fs = require('fs');
const net = require('net');

const server = net.createServer((socket) => {
  console.log('connection');
  fs.stat(__filename, () => console.log('stat'));
  setImmediate(() => console.log('immediate'));
  socket.destroy();
  server.close();
  const until = Date.now() + 10;
  while (Date.now() < until);
});
server.listen('server.sock', () => net.connect('server.sock'));
