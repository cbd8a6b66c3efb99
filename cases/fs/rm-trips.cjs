// title: rm looks at a file twice before it removes it
// rules: pool-trips, fs-io-uring
// needs: fs, setImmediate
// always: "immediate 2" before "rm" without io_uring
// always: "immediate 1" before "rm"
// sometimes: "rm" before "immediate 2" on node 20.3-20.11.0
// sometimes: "rm" before "immediate 3"

const fs = require('node:fs');

fs.writeFileSync('file', '');
fs.rm('file', () => console.log('rm'));
slowTurns(3);

// Prints a line in each of the next check phases, and gives the pool time before every poll.
function slowTurns(count, n = 1) {
  const end = Date.now() + 4;
  while (Date.now() < end);
  setImmediate(() => {
    console.log(`immediate ${n}`);
    if (n < count) slowTurns(count, n + 1);
  });
}
