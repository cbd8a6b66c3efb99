// title: server.close() calls back in a tick, not in the close phase
// rules: server-close-tick
// needs: net, setImmediate, process.nextTick
// always: output "server close", "tick", "job", "immediate"

const net = require('net');

const server = net.createServer().listen(0, '127.0.0.1', () =>
  setImmediate(() => {
    setImmediate(() => console.log('immediate'));
    Promise.resolve().then(() => console.log('job'));
    server.close(() => console.log('server close'));
    process.nextTick(() => console.log('tick'));
  }),
);
