// title: Pending callbacks run in order, with ticks and promise jobs between them
// rules: pending-before-poll, drain-after-io
// needs: net, process.nextTick
// always: output "error a", "tick a", "job a", "error b", "tick b", "job b"

const net = require('net');

for (const name of ['a', 'b']) {
  net.connect('missing.sock').on('error', () => {
    console.log(`error ${name}`);
    Promise.resolve().then(() => console.log(`job ${name}`));
    process.nextTick(() => console.log(`tick ${name}`));
  });
}
