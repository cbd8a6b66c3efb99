// title: Requests that arrive together reach the handler with no ticks between them
// rules: http-no-drain-after-request
// needs: http, net, process.nextTick
// always: output "request /a", "request /b", "tick /a", "tick /b"

const http = require('http');
const net = require('net');

const server = http.createServer((request, response) => {
  console.log(`request ${request.url}`);
  process.nextTick(() => console.log(`tick ${request.url}`));
  response.end();
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock').on('close', () => server.close());
  client.resume().write('GET /a HTTP/1.1\r\nHost: h\r\n\r\nGET /b HTTP/1.0\r\n\r\n');
});
