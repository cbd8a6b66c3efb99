// title: In newer releases close() cancels a listen() that is under way
// rules: listen-tick
// needs: net, setImmediate
// node: 18-20,22-
// always: output "close", "listening", "immediate" on node 18
// always: output "close", "immediate" on node 22-

const net = require('net');

const server = net.createServer().unref();
server.listen(0, '127.0.0.1', () => console.log('listening'));
server.close(() => console.log('close'));
setImmediate(() => console.log('immediate'));
