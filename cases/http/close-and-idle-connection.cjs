// title: From Node 19 close() does not wait for an idle connection
// rules: http-server-close
// needs: http, setImmediate
// always: output "immediate", "server close" on node 18
// always: output "server close", "immediate" on node 20-

const http = require('http');

const agent = new http.Agent({ keepAlive: true });
const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => response.end());
server.listen('server.sock', () => {
  http.get({ socketPath: 'server.sock', agent }, () => {
    server.close(() => console.log('server close'));
    setImmediate(() => {
      console.log('immediate');
      agent.destroy();
    });
  });
});
