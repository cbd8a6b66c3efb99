// title: A failed Unix connect of a timer is reported in the same iteration
// rules: pending-connect-error, pending-before-poll
// needs: net, setTimeout, setImmediate, process.nextTick
// always: output "tick", "error", "immediate"

const net = require('net');

setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  net.connect('missing.sock').on('error', () => console.log('error'));
  process.nextTick(() => console.log('tick'));
}, 1);
