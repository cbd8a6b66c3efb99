// title: In older releases the rest of a request stops the keep-alive timer of its response
// rules: http-keep-alive
// needs: http, net, setImmediate
// node: 18-20,22.21.1-22,24.3-
// always: output "finish", "timer running false" on node 18
// always: output "finish", "timer running true" on node 24.3-

const http = require('http');
const net = require('net');

const server = http.createServer(({ socket }, response) => {
  response.end(() => console.log('finish'));
  setImmediate(() => {
    console.log(`timer running ${socket.timeout > 0}`);
    socket.destroy();
    server.close();
  });
});
server.listen('server.sock', () => {
  const client = net.connect('server.sock').resume();
  client.write('POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 1\r\n\r\nx');
});
