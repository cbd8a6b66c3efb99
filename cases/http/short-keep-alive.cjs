// title: In newer releases an agent drops a socket that the server keeps for only a second
// rules: http-keep-alive
// needs: http, process.nextTick
// node: 18-20,22.9-
// always: output "request close", "socket destroyed false" on node 18
// always: output "request close", "socket destroyed true" on node 22.9-

const http = require('http');

const agent = new http.Agent({ keepAlive: true });
const server = http.createServer((request, response) => {
  response.setHeader('Keep-Alive', 'timeout=1').end();
});
server.listen('server.sock', () => {
  const request = http.get({ socketPath: 'server.sock', agent });
  request.on('close', () => {
    console.log('request close');
    process.nextTick(() => {
      console.log(`socket destroyed ${request.socket.destroyed}`);
      agent.destroy();
      server.close();
    });
  });
});
