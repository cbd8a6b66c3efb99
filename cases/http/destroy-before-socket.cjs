// title: A request destroyed at once fails in a tick, and newer agents keep its socket
// rules: http-abort
// needs: http, process.nextTick
// node: 18-24,25.8.2-
// always: output "socket hang up", "reused false" on node -22
// always: output "socket hang up", "reused true" on node 26-

const http = require('http');

const options = { socketPath: 'server.sock', agent: new http.Agent({ keepAlive: true }) };
const server = http.createServer().listen('server.sock', () => {
  const first = http.get(options).on('error', (error) => console.log(error.message));
  first.destroy();
  process.nextTick(() => {
    const second = http.get(options).on('error', () => {});
    console.log(`reused ${second.reusedSocket}`);
    second.on('close', () => options.agent.destroy()).destroy();
    server.close();
  });
});
