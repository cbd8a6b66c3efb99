// title: A server that is not referenced lets the process exit
// rules: listen-tick
// needs: net, process.on
// always: output "listening", "before exit, listening true"

const net = require('net');

const server = net.createServer().unref();
server.listen(0, '127.0.0.1', () => console.log('listening'));
process.on('beforeExit', () => console.log(`before exit, listening ${server.listening}`));
