// title: The promise form of writeFile skips the write when there is nothing to write
// rules: pool-trips
// needs: fs/promises, setImmediate
// always: "immediate 1" before "immediate 2"
// always: "immediate 1" before "writeFile" on node -26.8 without io_uring
// sometimes: "writeFile" before "immediate 2"

const { writeFile } = require('node:fs/promises');

writeFile('file', '').then(() => console.log('writeFile'));
slowTurns(2);

// Prints a line in each of the next check phases, and gives the pool time before every poll.
function slowTurns(count, n = 1) {
  const end = Date.now() + 4;
  while (Date.now() < end);
  setImmediate(() => {
    console.log(`immediate ${n}`);
    if (n < count) slowTurns(count, n + 1);
  });
}
