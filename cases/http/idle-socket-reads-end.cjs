// title: In newer releases an agent destroys an idle socket with no 'end' event
// rules: http-keep-alive
// needs: http, setImmediate
// node: 18.2-22.22,23-
// always: output "idle", "end", "close" on node -22.22
// always: output "idle", "close" on node 26.5-

const http = require('http');

const agent = new http.Agent({ keepAlive: true });
const server = http.createServer({ keepAliveTimeout: 0 }, (request, response) => response.end());
server.listen('server.sock', () => {
  const request = http.get({ socketPath: 'server.sock', agent });
  request.on('close', () =>
    setImmediate(() => {
      console.log('idle');
      request.socket.on('end', () => console.log('end')).on('close', () => console.log('close'));
      request.socket.ref();
      server.closeAllConnections();
      server.close();
    }),
  );
});
