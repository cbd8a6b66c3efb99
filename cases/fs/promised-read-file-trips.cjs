// title: The promise form of readFile takes four trips, and one from Node 26.8
// rules: pool-trips
// needs: fs/promises, setImmediate
// always: "immediate 1" before "immediate 2" before "immediate 3" before "immediate 4"
// always: "immediate 3" before "readFile" on node -26.6 without io_uring
// sometimes: "readFile" before "immediate 1" on node 26.8-

const { readFile } = require('node:fs/promises');

readFile(__filename).then(() => console.log('readFile'));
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
