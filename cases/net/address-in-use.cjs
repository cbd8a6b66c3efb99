// title: EADDRINUSE arrives in ticks, before the loop goes on
// rules: listen-tick
// needs: net, setImmediate, process.nextTick
// always: output "tick", "EADDRINUSE", "immediate"

const net = require('net');

const server = net.createServer().listen(0, '127.0.0.1', () => {
  setImmediate(() => console.log('immediate'));
  const rival = net.createServer().listen(server.address().port, '127.0.0.1');
  rival.on('error', (error) => {
    console.log(error.code);
    server.close();
  });
  process.nextTick(() => console.log('tick'));
});
