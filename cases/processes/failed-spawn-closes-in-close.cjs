// title: A failed spawn has no 'exit', and its 'close' comes in the close phase, with its pipes
// rules: spawn-failure, close-after-check
// needs: child_process, setImmediate
// always: calmly output "error", "immediate 1", "close", "immediate 2"
// never: prints "exit"

const child = require('node:child_process').spawn('./missing');
for (const event of ['error', 'exit', 'close']) child.on(event, () => console.log(event));
turns(2);

// Prints a line in each of the next check phases.
function turns(count, n = 1) {
  setImmediate(() => {
    console.log(`immediate ${n}`);
    if (n < count) turns(count, n + 1);
  });
}
