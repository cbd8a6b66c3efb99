// title: Writes wait for _construct, and start in the tick after its callback
// rules: stream-construct
// needs: stream, process.nextTick
// node: 20.12-20,22-
// always: output "script", "construct", "writing a", "tick"

const { Writable } = require('stream');

const sink = new Writable({
  construct(done) {
    console.log('construct');
    done();
    process.nextTick(() => console.log('tick'));
  },
  write: (chunk) => console.log(`writing ${chunk}`),
});
sink.write('a');
console.log('script');
