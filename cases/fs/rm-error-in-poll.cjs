// title: rm reports a missing file from poll, as a failure of its first look
// rules: fs-errors-in-poll
// needs: fs, setImmediate
// always: "second immediate" before "ENOENT"
// always: prints "stat" on node -18.12
// always: prints "lstat" on node 18.16-18
// always: prints "lstat" on node 20-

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
