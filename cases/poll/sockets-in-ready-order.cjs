// title: Sockets are served in the order they became ready, not the order they were made
// rules: poll-ready-order, drain-after-io
// needs: dgram, setImmediate, process.nextTick
// always: calmly output "second", "tick second", "first", "tick first"
// always: "first" before "tick first"
// always: "second" before "tick second"

const dgram = require('dgram');

const sockets = {};
for (const name of ['first', 'second']) {
  const socket = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  sockets[name] = socket.on('message', () => {
    console.log(name);
    process.nextTick(() => console.log(`tick ${name}`));
    socket.close();
  });
}
setImmediate(() => {
  for (const name of ['second', 'first']) {
    sockets.first.send('x', sockets[name].address().port, '127.0.0.1');
  }
});
