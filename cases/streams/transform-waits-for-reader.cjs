// title: A transform whose output is unread holds its write back
// rules: stream-transform
// needs: stream, setImmediate
// always: output "reading", "written", "read returned"

const { PassThrough } = require('stream');

const through = new PassThrough({ highWaterMark: 1 });
through.write('a', () => console.log('written'));
setImmediate(() => {
  console.log('reading');
  through.read();
  console.log('read returned');
});
