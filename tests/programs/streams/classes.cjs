// Ways to make a stream, its state as it goes, and its errors.
const { Duplex, PassThrough, Readable, Stream, Transform, Writable } = require('stream');
const { inherits } = require('util');

function Legacy() {
  Readable.call(this, { objectMode: true });
}
inherits(Legacy, Readable);
Legacy.prototype._read = function () {
  this.push({ id: 1 });
  this.push(null);
};

class Upper extends Transform {
  _transform(chunk, encoding, done) {
    done(null, `${chunk}`.toUpperCase());
  }

  _flush(done) {
    done(null, '!');
  }
}

const upper = new Upper();
console.log(
  [Stream, Readable, Writable, Duplex, PassThrough].map((c) => upper instanceof c).join(),
);
console.log(PassThrough().constructor.name, new Legacy() instanceof Writable);

const FLAGS = ['readable', 'writable', 'readableEnded', 'writableFinished', 'destroyed', 'closed'];
for (const event of ['data', 'end', 'finish', 'close']) {
  upper.on(event, () => console.log(event, FLAGS.filter((flag) => upper[flag]).join()));
}
upper.write('6869', 'hex');
upper.end(new Uint8Array([97]));
new Legacy().on('data', ({ id }) => console.log('object', id));

const text = new Readable({ read() {} }).setEncoding('utf8');
for (const byte of Buffer.from('é€')) text.push(Buffer.of(byte));
console.log(text.readableLength, text.read(1), text.read());

const bytes = new Readable({ read() {} });
['ab', 'cd', 'ef'].forEach((chunk) => bytes.push(chunk));
bytes.unshift(bytes.read(3).subarray(1));
console.log(`${bytes.read(4)}`, bytes.read(5), bytes.readableLength);

const report = (error) => console.log(error.name, error.code);
for (const misuse of [() => new Writable().write(null), () => new Writable().write(1)]) {
  try {
    misuse();
  } catch (error) {
    report(error);
  }
}
new Readable().on('error', report).resume();
new Writable().on('error', report).pipe();
text.on('error', report).push(null);
text.push('more');
