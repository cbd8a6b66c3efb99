// title: From Node 22 a write of 20,000 bytes is not followed by 'drain'
// rules: stream-drain
// needs: stream, setImmediate
// always: output "returned false", "drain", "written" on node -20
// always: output "returned true", "written" on node 22.3-

const { Writable } = require('stream');

const sink = new Writable({ write: (chunk, encoding, done) => setImmediate(done) });
sink.on('drain', () => console.log('drain'));
console.log(`returned ${sink.write('x'.repeat(20000), () => console.log('written'))}`);
