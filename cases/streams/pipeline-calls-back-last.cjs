// title: pipeline() calls back after every stream has closed
// rules: stream-pipeline
// needs: stream, setImmediate
// node: 20-
// always: output "script", "source close", "finish", "sink close", "callback"

const { Readable, Writable, pipeline } = require('stream');

const source = Readable.from(['a']).on('close', () => console.log('source close'));
const sink = new Writable({ write: (chunk, encoding, done) => setImmediate(done) });
sink.on('finish', () => console.log('finish')).on('close', () => console.log('sink close'));
pipeline(source, sink, () => console.log('callback'));
console.log('script');
