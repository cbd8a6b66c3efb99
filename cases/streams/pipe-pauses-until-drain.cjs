// title: A pipe pauses its source until the destination drains
// rules: stream-pipe
// needs: stream, setImmediate
// always: output "script", "writing a", "drain", "writing b", "end", "finish"

const { Readable, Writable } = require('stream');

const source = Readable.from(['a', 'b']);
const sink = new Writable({
  highWaterMark: 1,
  write(chunk, encoding, done) {
    console.log(`writing ${chunk}`);
    setImmediate(done);
  },
});
source.on('end', () => console.log('end'));
sink.on('drain', () => console.log('drain')).on('finish', () => console.log('finish'));
source.pipe(sink);
console.log('script');
