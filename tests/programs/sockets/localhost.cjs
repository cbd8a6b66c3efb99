// A server on every address, reached by the default host name.
const http = require('http');

const server = http.createServer((request, response) => {
  response.end(request.headers.host.split(':')[0]);
  server.close();
});
server.listen(0, () => {
  http.get({ port: server.address().port, agent: false }, (response) => {
    response.on('data', (data) => console.log(`${data}`));
  });
});
