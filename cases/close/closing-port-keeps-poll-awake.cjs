// title: Poll does not sleep until a timer while a port is closing
// rules: poll-sleeps-when-idle, close-after-check
// needs: worker_threads, setTimeout
// always: calmly output "close", "timer"

const { MessageChannel } = require('node:worker_threads');

const { port1 } = new MessageChannel();
port1.on('close', () => console.log('close'));
setTimeout(() => console.log('timer'), 150);
port1.close();
