// title: With the default agent a request closes in poll from Node 19, and in the close phase before
// rules: http-keep-alive
// needs: http, setImmediate
// always: output "end", "immediate", "request close" on node 18
// always: output "end", "request close", "immediate" on node 20-

const http = require('http');

const server = http.createServer((request, response) => response.end('ok')).unref();
server.on('connection', (socket) => socket.unref());
server.listen('server.sock', () => {
  const request = http.get({ socketPath: 'server.sock' }, (response) => {
    setImmediate(() => console.log('immediate'));
    response.on('end', () => console.log('end')).resume();
  });
  request.on('close', () => console.log('request close')).on('close', () => server.close());
});
