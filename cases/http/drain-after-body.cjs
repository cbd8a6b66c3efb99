// title: On the server, ticks run after a piece of the body and before the request's end
// rules: http-no-drain-after-request
// needs: http, setImmediate, process.nextTick
// always: output "tick, 4 bytes, complete false", "immediate, complete true"

const http = require('http');

const server = http.createServer((request, response) => {
  process.nextTick(() =>
    console.log(`tick, ${request.readableLength} bytes, complete ${request.complete}`),
  );
  setImmediate(() => console.log(`immediate, complete ${request.complete}`));
  response.end();
  server.close();
});
server.listen('server.sock', () => {
  http.request({ socketPath: 'server.sock', method: 'POST', agent: false }).end('body');
});
