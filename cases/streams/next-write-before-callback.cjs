// title: The next write starts before the callback of the one before
// rules: stream-write-tick
// needs: stream, setImmediate
// always: output "writing a", "writing b", "a written", "b written"

const { Writable } = require('stream');

const sink = new Writable({
  write(chunk, encoding, done) {
    console.log(`writing ${chunk}`);
    setImmediate(done);
  },
});
sink.write('a', () => console.log('a written'));
sink.write('b', () => console.log('b written'));
