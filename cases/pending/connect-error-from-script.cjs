// title: A failed Unix connect of the script comes after a timer that is due
// rules: pending-connect-error, pending-before-poll
// needs: net, setTimeout, setImmediate
// always: output "timeout", "error", "immediate"

const net = require('net');

setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timeout'), 1);
net.connect('missing.sock').on('error', () => console.log('error'));
const until = Date.now() + 5;
while (Date.now() < until);
