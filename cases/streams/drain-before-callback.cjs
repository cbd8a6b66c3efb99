// title: 'drain' comes before the callback of the write that filled the stream
// rules: stream-drain
// needs: stream, setImmediate
// always: output "returned false", "drain", "written"

const { Writable } = require('stream');

const sink = new Writable({
  highWaterMark: 1,
  write: (chunk, encoding, done) => setImmediate(done),
});
sink.on('drain', () => console.log('drain'));
console.log(`returned ${sink.write('a', () => console.log('written'))}`);
