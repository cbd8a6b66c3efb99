// title: A paused source piped to a full destination flows once that has drained
// rules: stream-pipe
// needs: stream, setImmediate
// always: output "piped", "written" on node 20.1
// always: output "piped", "written", "finish" on node 20.5.1-

const { PassThrough, Writable } = require('stream');

const source = new PassThrough().pause().end('b');
const sink = new Writable({
  highWaterMark: 1,
  write: (chunk, encoding, done) => setImmediate(done),
});
sink.write('a', () => console.log('written'));
source.pipe(sink).on('finish', () => console.log('finish'));
console.log('piped');
