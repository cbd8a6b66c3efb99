// title: A chain of pending callbacks gets one pass before poll and eight after it
// rules: pending-after-poll
// needs: net, setImmediate
// always: output "error 9", "immediate", "error 10" on libuv 1.44.2-

const net = require('net');

function fail(count) {
  net.connect('missing.sock').on('error', () => {
    if (count > 8) console.log(`error ${count}`);
    if (count < 10) fail(count + 1);
  });
}
fail(1);
setImmediate(() => console.log('immediate'));
