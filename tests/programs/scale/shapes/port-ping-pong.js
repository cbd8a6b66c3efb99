// Small: five messages each way, beside a timer.
const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => port2.postMessage(n + 1));
port1.on('message', (n) => {
  console.log('pong', n);
  if (n < 5) port1.postMessage(n);
  else port1.close();
});
port1.postMessage(0);
setTimeout(() => console.log('timer'), 1);
