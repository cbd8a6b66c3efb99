// title: In newer releases a response closes one tick after its end rather than two
// rules: http-client-order
// needs: http, process.nextTick
// always: output "second tick", "close" on node -24.16
// always: output "close", "second tick" on node 26.10-

const http = require('http');

const server = http.createServer((request, response) => response.end('ok'));
server.listen('server.sock', () => {
  http.get({ socketPath: 'server.sock', agent: false }, (response) => {
    response.on('close', () => console.log('close')).resume();
    response.on('end', () =>
      process.nextTick(() => process.nextTick(() => console.log('second tick'))),
    );
    server.close();
  });
});
