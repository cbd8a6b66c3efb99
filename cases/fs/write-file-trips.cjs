// title: writeFile takes three trips, and one from Node 26.10
// rules: pool-trips
// needs: fs, setImmediate
// always: "immediate 1" before "immediate 2" before "immediate 3"
// always: "immediate 2" before "writeFile" on node -26.8 without io_uring
// sometimes: "writeFile" before "immediate 3"
// sometimes: "writeFile" before "immediate 1" on node 26.10-

require('node:fs').writeFile('file', 'text', () => console.log('writeFile'));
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
