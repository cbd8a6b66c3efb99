// title: A signal is served after a message that was posted later
// rules: signal-last-in-poll
// needs: worker_threads, setImmediate, process.kill, process.on, process.pid
// always: calmly output "message", "signal", "immediate"

const { MessageChannel } = require('node:worker_threads');

process.on('SIGUSR2', () => console.log('signal'));
process.kill(process.pid, 'SIGUSR2');
const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('message'));
port1.postMessage(0);
setImmediate(() => console.log('immediate'));
