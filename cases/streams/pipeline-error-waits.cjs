// title: From Node 22 a failed pipeline calls back only once its last stream has closed
// rules: stream-pipeline
// needs: stream, setImmediate
// node: 20-
// always: output "callback lost", "sink close" on node 20
// always: output "sink close", "callback lost" on node 22.9-

const { Readable, Writable, pipeline } = require('stream');

const source = new Readable({ read: () => source.destroy(new Error('lost')) });
const sink = new Writable({ destroy: (error, done) => setImmediate(done) });
sink.on('close', () => console.log('sink close'));
pipeline(source, sink, (error) => console.log(`callback ${error.message}`));
