// title: With one socket allowed, the second request gets it after the first has closed
// rules: http-keep-alive
// needs: http
// always: output "socket a", "close a", "socket b", "close b"

const http = require('http');

const options = { socketPath: 'server.sock', agent: new http.Agent({ maxSockets: 1 }) };
const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => response.end());
server.listen('server.sock', () => {
  for (const name of ['a', 'b']) {
    const request = http.get(options).on('socket', () => console.log(`socket ${name}`));
    request.on('close', () => console.log(`close ${name}`));
    if (name === 'b') request.on('close', () => server.close());
  }
});
