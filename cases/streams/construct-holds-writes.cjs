// title: Writes wait for _construct, and in newer releases for one tick less
// rules: stream-construct
// needs: stream, process.nextTick
// node: 20-
// always: output "script", "construct", "tick", "writing a" on node 20.1
// always: output "script", "construct", "writing a", "tick" on node 22-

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
