// title: In newer releases an empty stream has room even if its high-water mark is 0
// rules: stream-drain
// needs: stream, process.nextTick
// node: 18-20.9,20.17-20,22.9-
// always: output "returned false", "drain", "tick" on node 18
// always: output "returned true", "tick" on node 22.9-

const { Writable } = require('stream');

const sink = new Writable({ highWaterMark: 0, write: (chunk, encoding, done) => done() });
sink.on('drain', () => console.log('drain'));
console.log(`returned ${sink.write('a')}`);
process.nextTick(() => console.log('tick'));
