// title: In newer releases end() after a failed write calls back in a tick of its own
// rules: stream-destroy
// needs: stream, process.nextTick
// node: 18-20,22-
// always: output "write callback", "end callback", "tick", "error" on node 18
// always: output "write callback", "tick", "end callback", "error" on node 22-

const { Writable } = require('stream');

const sink = new Writable({ write: (chunk, encoding, done) => done(new Error('full')) });
sink.on('error', () => console.log('error'));
sink.write('a', () => console.log('write callback'));
process.nextTick(() => console.log('tick'));
sink.end(() => console.log('end callback'));
