// title: A file stream opens, reads, finds the end and closes in separate polls
// rules: pool-trips
// needs: fs, setImmediate
// node: 20-
// always: output "open", "immediate", "data", "immediate", "end", "immediate", "close", "immediate" without io_uring

const stream = require('node:fs').createReadStream(__filename);
for (const event of ['open', 'data', 'end', 'close']) {
  stream.on(event, () => {
    console.log(event);
    setImmediate(() => console.log('immediate'));
    hold(3);
  });
}

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
