// title: A buffered chunk takes two promise jobs, and one in newer releases
// rules: stream-iteration
// needs: stream
// always: output "job", "chunk" on node -24.16
// always: output "chunk", "job" on node 26.10-

const { Readable } = require('stream');

const source = new Readable({ read() {} });
source.push('a');
source[Symbol.asyncIterator]()
  .next()
  .then(() => console.log('chunk'));
Promise.resolve().then(() => console.log('job'));
