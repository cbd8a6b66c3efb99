// title: Destroying Readable.from() finishes the generator before 'close'
// rules: stream-iteration
// needs: stream, process.nextTick
// always: output "finally", "destroyed", "tick", "close"

const { Readable } = require('stream');

function* rows() {
  try {
    for (;;) yield 'row';
  } finally {
    console.log('finally');
  }
}
const source = Readable.from(rows()).on('close', () => console.log('close'));
source.once('data', () => {
  source.pause().destroy();
  console.log('destroyed');
  process.nextTick(() => console.log('tick'));
});
