// title: In newer releases a write that is done at once never fills the stream
// rules: stream-drain
// needs: stream, process.nextTick
// node: 18-20,22-
// always: output "returned false", "drain", "tick" on node 18
// always: output "returned true", "tick" on node 22-

const { Writable } = require('stream');

const sink = new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => done() });
sink.on('drain', () => console.log('drain'));
console.log(`returned ${sink.write('a')}`);
process.nextTick(() => console.log('tick'));
