// title: A response's events come in poll, and its request closes with the socket
// rules: http-client-order
// needs: http, setImmediate
// always: output "response", "response data", "response end", "response close", "immediate", "request close"

const http = require('http');

const server = http.createServer((request, response) => response.end('ok'));
server.listen('server.sock', () => {
  const request = http.get({ socketPath: 'server.sock', agent: false }, (response) => {
    console.log('response');
    setImmediate(() => console.log('immediate'));
    for (const event of ['data', 'end', 'close'])
      response.on(event, () => console.log(`response ${event}`));
    server.close();
  });
  request.on('close', () => console.log('request close'));
});
