// title: A socket's 'finish' comes after the timers and before the immediates
// rules: pending-shutdown, pending-before-poll
// needs: net, setTimeout, setImmediate, process.nextTick
// always: output "tick", "timeout", "finish", "immediate" on libuv 1.44.2-

const net = require('net');

const server = net.createServer({ pauseOnConnect: true }, (socket) =>
  setImmediate(() => {
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timeout'), 1);
    socket.end(() => {
      console.log('finish');
      server.close();
    });
    process.nextTick(() => console.log('tick'));
    const until = Date.now() + 5;
    while (Date.now() < until);
  }),
);
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1'));
