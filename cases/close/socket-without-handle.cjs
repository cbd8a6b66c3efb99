// title: A socket that was never connected closes in a tick
// rules: socket-destroy-ticks
// needs: net, setImmediate, process.nextTick
// always: output "close", "tick", "immediate"

const net = require('net');

setImmediate(() => console.log('immediate'));
new net.Socket().on('close', () => console.log('close')).destroy();
process.nextTick(() => console.log('tick'));
