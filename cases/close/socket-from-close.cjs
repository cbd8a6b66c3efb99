// title: A socket destroyed in the close phase closes a whole iteration later
// rules: close-next-iteration
// needs: net, setTimeout, setImmediate
// always: output "first close", "timeout", "immediate", "second close"

const net = require('net');

const first = net.connect('missing.sock').destroy();
first.on('close', () => {
  console.log('first close');
  const second = net.connect('missing.sock').destroy();
  second.on('close', () => console.log('second close'));
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timeout'), 1);
  const until = Date.now() + 5;
  while (Date.now() < until);
});
