// title: The promise for a missing file is rejected in a later poll, not in a promise job
// rules: fs-errors-in-poll
// needs: fs/promises, setImmediate
// always: output "second immediate", "ENOENT"

const { access } = require('node:fs/promises');

setImmediate(() => {
  access('missing').catch((error) => console.log(error.code));
  hold(5);
});
setImmediate(() => console.log('second immediate'));

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
