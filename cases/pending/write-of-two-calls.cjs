// title: A write that needs a second system call is reported in the pending phase
// rules: pending-write
// needs: net, setTimeout, setImmediate
// always: output "timeout", "written", "immediate"

const net = require('net');

const server = net.createServer((socket) =>
  setImmediate(() => {
    setImmediate(() => console.log('immediate'));
    setTimeout(() => console.log('timeout'), 1);
    socket.cork();
    // One system call takes 1024 buffers.
    for (let i = 0; i < 1100; i++) socket.write('x');
    socket.write('x', () => {
      console.log('written');
      socket.end();
      server.close();
    });
    socket.uncork();
    const until = Date.now() + 5;
    while (Date.now() < until);
  }),
);
server.listen('server.sock', () => net.connect('server.sock').resume());
