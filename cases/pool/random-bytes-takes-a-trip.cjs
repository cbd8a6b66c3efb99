// title: randomBytes with a callback goes through the pool
// rules: pool-trips
// needs: crypto, setImmediate
// always: output "second immediate", "4 bytes"

const { randomBytes } = require('node:crypto');

setImmediate(() => {
  randomBytes(4, (error, bytes) => console.log(`${bytes.length} bytes`));
  hold(5);
});
setImmediate(() => console.log('second immediate'));

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
