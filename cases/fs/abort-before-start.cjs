// title: readFile with a signal that is already aborted calls back before it returns
// rules: pool-shortcuts
// needs: fs, AbortController
// always: output "AbortError", "returned"

const controller = new AbortController();
controller.abort();
require('node:fs').readFile(__filename, { signal: controller.signal }, (error) => {
  console.log(error.name);
});
console.log('returned');
