// title: In newer releases a prepended 'data' listener alone gets its data in a tick
// rules: stream-flow
// needs: stream, setImmediate
// node: 18-20,22-
// always: output "data", "pushed" on node 18
// always: output "pushed", "data" on node 22-

const { Readable } = require('stream');

const source = new Readable({ read() {} }).resume();
setImmediate(() => {
  source.prependListener('data', () => console.log('data'));
  source.push('a');
  console.log('pushed');
});
