// title: subtle.digest settles in a later poll, not in a promise job
// rules: pool-trips
// needs: crypto, Buffer, setImmediate
// always: output "second immediate", "digest"

const { webcrypto } = require('node:crypto');

setImmediate(() => {
  webcrypto.subtle.digest('SHA-256', Buffer.from('text')).then(() => console.log('digest'));
  hold(5);
});
setImmediate(() => console.log('second immediate'));

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
