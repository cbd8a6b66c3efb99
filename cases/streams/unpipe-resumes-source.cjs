// title: In newer releases unpiping a destination that was once full resumes the source
// rules: stream-pipe
// needs: stream, setImmediate
// always: output "written", "flowing false" on node -24.16
// always: output "written", "flowing true" on node 26.10-

const { PassThrough, Writable } = require('stream');

const source = new PassThrough();
const slow = new Writable({
  highWaterMark: 1,
  write: (chunk, encoding, done) => setImmediate(done),
});
source.pipe(slow);
source.pipe(new PassThrough());
source.write('a', () => console.log('written'));
slow.on('drain', () =>
  setImmediate(() => {
    source.pause().unpipe(slow);
    console.log(`flowing ${source.readableFlowing}`);
  }),
);
