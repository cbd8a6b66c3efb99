// title: rm reports a missing file from poll, as a failure of its first look
// rules: fs-errors-in-poll
// needs: fs, setImmediate
// node: 18.16-18,20-
// always: "second immediate" before "ENOENT"
// always: prints "lstat"

const fs = require('node:fs');

setImmediate(() => {
  fs.rm('missing', (error) => {
    console.log(error.code);
    console.log(error.syscall);
  });
  hold(5);
});
setImmediate(() => console.log('second immediate'));

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
