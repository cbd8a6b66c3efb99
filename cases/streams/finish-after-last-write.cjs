// title: In newer releases 'finish' waits a tick after the last write's callback
// rules: stream-finish
// needs: stream, setImmediate, process.nextTick
// node: 18-20,22-
// always: output "written", "finish", "tick" on node 18
// always: output "written", "tick", "finish" on node 22-

const { Writable } = require('stream');

const sink = new Writable({ write: (chunk, encoding, done) => setImmediate(done) });
sink.on('finish', () => console.log('finish'));
sink.write('a', () => {
  console.log('written');
  process.nextTick(() => console.log('tick'));
});
sink.end();
