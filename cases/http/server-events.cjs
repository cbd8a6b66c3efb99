// title: On the server, the response finishes before the request ends and both close
// rules: http-server-order
// needs: http, setImmediate
// always: output "response finish", "request end", "response close", "request close", "immediate", "socket close"

const http = require('http');

const server = http.createServer((request, response) => {
  request
    .on('end', () => console.log('request end'))
    .on('close', () => console.log('request close'));
  response
    .on('finish', () => console.log('response finish'))
    .on('close', () => console.log('response close'));
  request.socket.on('close', () => console.log('socket close'));
  request.resume();
  response.end('ok');
  setImmediate(() => console.log('immediate'));
  server.close();
});
server.listen('server.sock', () => http.get({ socketPath: 'server.sock', agent: false }));
