// title: A transform flushes, ends its read side, and only then finishes
// rules: stream-transform
// needs: stream
// always: output "data a", "data z", "script", "end", "finish", "close"

const { Transform } = require('stream');

const transform = new Transform({
  transform: (chunk, encoding, done) => done(null, chunk),
  flush: (done) => done(null, 'z'),
});
transform.on('data', (chunk) => console.log(`data ${chunk}`));
for (const event of ['end', 'finish', 'close']) transform.on(event, () => console.log(event));
transform.end('a');
console.log('script');
