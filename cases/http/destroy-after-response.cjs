// title: In newer releases destroy() spares the socket of a response that has arrived in full
// rules: http-abort
// needs: http, process.nextTick
// always: output "response", "socket destroyed true" on node -24.16
// always: output "response", "socket destroyed false" on node 26.10-

const http = require('http');

const server = http.createServer((request, response) => response.end('ok'));
server.listen('server.sock', () => {
  const request = http.get({ socketPath: 'server.sock', agent: false }, () => {
    console.log('response');
    process.nextTick(() => console.log(`socket destroyed ${request.destroy().socket.destroyed}`));
    server.close();
  });
});
