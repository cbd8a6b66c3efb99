// title: gzip of a small text takes two trips, and one from Node 26.15
// rules: pool-trips
// needs: zlib, setImmediate
// always: "immediate 1" before "immediate 2"
// always: "immediate 1" before "gzip" on node -26.10
// sometimes: output "gzip", "immediate 1", "immediate 2" on node 26.15-

require('node:zlib').gzip('text', () => console.log('gzip'));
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
