const { Readable, Transform, Writable, pipeline } = require('stream');
let n = 0;
pipeline(
  Readable.from((function* () { for (let i = 0; i < 10000; i++) yield 'c' + i; })()),
  new Transform({ transform(c, e, cb) { cb(null, c); } }),
  new Writable({ write(c, e, cb) { n++; setImmediate(cb); } }),
  () => console.log('chunks', n),
);
