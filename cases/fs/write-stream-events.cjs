// title: A file stream finishes in the poll of its last write, and closes in a later one
// rules: pool-trips
// needs: fs, setImmediate
// node: 20-
// always: output "open", "written", "finish", "immediate", "close" without io_uring

const stream = require('node:fs').createWriteStream('file');
for (const event of ['open', 'finish', 'close']) stream.on(event, () => console.log(event));
stream.write('text', () => {
  console.log('written');
  setImmediate(() => console.log('immediate'));
  hold(3);
});
stream.end();

function hold(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
