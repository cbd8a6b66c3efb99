// title: A connection that ends without a response gives 'error' in poll, and 'close' later
// rules: http-abort
// needs: http, setImmediate
// always: output "socket hang up", "immediate", "close"

const http = require('http');

const server = http.createServer((request) => {
  request.socket.destroy();
  server.close();
});
server.listen('server.sock', () => {
  const request = http.get({ socketPath: 'server.sock', agent: false });
  request.on('error', (error) => {
    console.log(error.message);
    setImmediate(() => console.log('immediate'));
  });
  request.on('close', () => console.log('close'));
});
