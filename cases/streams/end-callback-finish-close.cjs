// title: The callback of end() runs just before 'finish', and 'close' a tick later
// rules: stream-finish
// needs: stream, process.nextTick
// always: output "end callback", "finish", "tick", "close", "job"

const { Writable } = require('stream');

const sink = new Writable({ write: (chunk, encoding, done) => done() });
sink.on('finish', () => {
  console.log('finish');
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('job'));
});
sink.on('close', () => console.log('close'));
sink.end('a', () => console.log('end callback'));
