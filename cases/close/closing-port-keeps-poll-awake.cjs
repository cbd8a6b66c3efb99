// title: Poll does not sleep until a timer while a port is closing
// rules: poll-sleeps-when-idle, close-after-check
// needs: MessageChannel, setTimeout
// always: calmly output "close", "timer"

const { port1 } = new MessageChannel();
port1.on('close', () => console.log('close'));
setTimeout(() => console.log('timer'), 150);
port1.close();
