// title: In newer releases the callback of end() runs ahead of every 'finish' listener
// rules: http-server-order
// needs: http, process.nextTick
// always: output "finish", "end callback", "tick" on node -24.16
// always: output "end callback", "finish", "tick" on node 26.10-

const http = require('http');

const server = http.createServer((request, response) => {
  response.on('finish', () => console.log('finish'));
  response.end('ok', () => console.log('end callback'));
  process.nextTick(() => console.log('tick'));
  server.close();
});
server.listen('server.sock', () => http.get({ socketPath: 'server.sock', agent: false }));
