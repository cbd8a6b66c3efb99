// title: A paused source piped to a full destination flows once that has drained
// rules: stream-pipe
// needs: stream, setImmediate
// node: 18.18.2-18,20.5.1-
// always: output "piped", "written", "finish"

const { PassThrough, Writable } = require('stream');

const source = new PassThrough().pause().end('b');
const sink = new Writable({
  highWaterMark: 1,
  write: (chunk, encoding, done) => setImmediate(done),
});
sink.write('a', () => console.log('written'));
source.pipe(sink).on('finish', () => console.log('finish'));
console.log('piped');
