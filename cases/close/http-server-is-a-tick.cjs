// title: An HTTP server closes in a tick too
// rules: server-close-tick
// needs: http, setImmediate, process.nextTick
// always: output "server close", "tick", "immediate"

const http = require('http');

const server = http.createServer().listen(0, '127.0.0.1', () => {
  setImmediate(() => console.log('immediate'));
  server.close(() => console.log('server close'));
  process.nextTick(() => console.log('tick'));
});
