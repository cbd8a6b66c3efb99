// title: The ticks of a request handler wait until the parser has seen the request's end
// rules: http-no-drain-after-request
// needs: http, process.nextTick
// always: output "complete false", "tick, complete true"

const http = require('http');

const server = http.createServer((request, response) => {
  console.log(`complete ${request.complete}`);
  process.nextTick(() => console.log(`tick, complete ${request.complete}`));
  response.end();
  server.close();
});
server.listen('server.sock', () => http.get({ socketPath: 'server.sock', agent: false }));
