// title: An aborted readFile reports only when its trips are over
// rules: pool-trips
// needs: fs, AbortController, setImmediate
// always: output "second immediate", "AbortError"

const fs = require('node:fs');

setImmediate(() => {
  const controller = new AbortController();
  fs.readFile(__filename, { signal: controller.signal }, (error) => console.log(error.name));
  controller.abort();
});
setImmediate(() => console.log('second immediate'));
