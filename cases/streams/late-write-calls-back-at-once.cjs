// title: A write that is done later calls back before done() returns
// rules: stream-write-tick
// needs: stream, setImmediate
// always: output "written", "done returned"

const { Writable } = require('stream');

const sink = new Writable({
  write(chunk, encoding, done) {
    setImmediate(() => {
      done();
      console.log('done returned');
    });
  },
});
sink.write('a', () => console.log('written'));
