// title: One iteration runs timers, then poll, then check
// rules: phase-order, timers-first, port-delivery
// needs: setTimeout, setImmediate, MessageChannel
// always: output "timeout", "message", "immediate"

const { port1, port2 } = new MessageChannel();
setImmediate(() => {
  console.log('immediate');
  port1.close();
});
port1.onmessage = () => console.log('message');
port2.postMessage(null);
setTimeout(() => console.log('timeout'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
