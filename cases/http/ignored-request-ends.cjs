// title: A request that nobody reads ends once it is answered, in newer releases with no 'resume'
// rules: http-server-order
// needs: http
// always: output "finish", "resume", "end" on node -24.16
// always: output "finish", "end" on node 26.10-

const http = require('http');

const server = http.createServer((request, response) => {
  request.on('resume', () => console.log('resume')).on('end', () => console.log('end'));
  response.on('finish', () => console.log('finish')).end();
  server.close();
});
server.listen('server.sock', () => http.get({ socketPath: 'server.sock', agent: false }));
