// title: In newer releases the write of an object is given no encoding
// rules: stream-write-tick
// needs: stream
// node: 18-20,22-
// always: output "writing as utf8", "written" on node 18
// always: output "writing", "written" on node 22-

const { Writable } = require('stream');

const sink = new Writable({
  objectMode: true,
  write(object, encoding, done) {
    console.log(encoding ? `writing as ${encoding}` : 'writing');
    done();
  },
});
sink.write({}, () => console.log('written'));
