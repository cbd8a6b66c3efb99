// title: A stream's error reaches its listeners before it reaches the loop
// rules: stream-iteration
// needs: stream
// always: output "error", "close", "rejected"

const { Readable } = require('stream');

const source = new Readable({ read: () => source.destroy(new Error('lost')) });
source.on('error', () => console.log('error')).on('close', () => console.log('close'));
source[Symbol.asyncIterator]()
  .next()
  .catch(() => console.log('rejected'));
