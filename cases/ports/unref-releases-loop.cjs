// title: An unreferenced port does not hold the loop open, even with a message waiting
// rules: port-starts-with-listener, loop-alive, dead-loop-skipped
// needs: worker_threads, process.on
// always: output "script", "exit"

const { MessageChannel } = require('node:worker_threads');

const { port1, port2 } = new MessageChannel();
port2.on('message', () => console.log('message'));
port2.unref();
port1.postMessage(0);
process.on('exit', () => console.log('exit'));
console.log('script');
