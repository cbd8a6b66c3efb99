// title: Each write is a chunk for the reader, until newer releases join those of one tick
// rules: http-chunks
// needs: http
// always: output "data a", "data b", "end" on node -24.16
// always: output "data ab", "end" on node 26.10-

const http = require('http');

const server = http.createServer((request, response) => {
  response.write('a');
  response.end('b');
  server.close();
});
server.listen('server.sock', () => {
  http.get({ socketPath: 'server.sock', agent: false }, (response) => {
    response.on('data', (data) => console.log(`data ${data}`)).on('end', () => console.log('end'));
  });
});
