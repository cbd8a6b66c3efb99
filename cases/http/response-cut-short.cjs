// title: A response that is cut short is aborted in the close phase, and then fails
// rules: http-abort
// needs: http
// always: output "data", "aborted", "request close", "error", "close"

const http = require('http');

const server = http.createServer((request, response) => {
  response.write('a', () => response.destroy());
  server.close();
});
server.listen('server.sock', () => {
  const request = http.get({ socketPath: 'server.sock', agent: false }, (response) => {
    for (const event of ['data', 'aborted', 'error', 'close'])
      response.on(event, () => console.log(event));
  });
  request.on('close', () => console.log('request close'));
});
