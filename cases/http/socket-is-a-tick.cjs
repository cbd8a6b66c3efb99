// title: A request gets its socket in a tick, and finishes once it is connected
// rules: http-client-order
// needs: http, process.nextTick
// always: output "socket", "tick", "finish", "request"

const http = require('http');

const server = http.createServer((request, response) => {
  console.log('request');
  response.end();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
  request.on('socket', () => console.log('socket')).on('finish', () => console.log('finish'));
  process.nextTick(() => console.log('tick'));
});
