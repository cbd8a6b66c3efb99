// title: readFile of more than 512 KiB takes five trips, and four from Node 26.8
// rules: pool-trips
// needs: fs, setImmediate
// always: "immediate 3" before "readFile"
// always: "immediate 4" before "readFile" on node -26.6 without io_uring
// sometimes: "readFile" before "immediate 4" on node 26.8-

const fs = require('node:fs');

fs.writeFileSync('large', new Uint8Array(512 * 1024 + 1));
fs.readFile('large', () => console.log('readFile'));
slowTurns(4);

// Prints a line in each of the next check phases, and gives the pool time before every poll.
function slowTurns(count, n = 1) {
  const end = Date.now() + 4;
  while (Date.now() < end);
  setImmediate(() => {
    console.log(`immediate ${n}`);
    if (n < count) slowTurns(count, n + 1);
  });
}
