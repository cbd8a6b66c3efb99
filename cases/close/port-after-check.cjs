// title: A port's 'close' event comes after the immediates and before the next timers
// rules: close-after-check
// needs: MessageChannel, setImmediate, setTimeout
// always: output "immediate 1", "close", "timer", "immediate 2"

const { port1 } = new MessageChannel();
port1.on('close', () => console.log('close'));
port1.close();
setImmediate(() => {
  console.log('immediate 1');
  setImmediate(() => console.log('immediate 2'));
  setTimeout(() => console.log('timer'), 1);
  hold(5);
});

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
