// title: A write after end() fails in its callback first, and then in 'error'
// rules: stream-destroy
// needs: stream, process.nextTick
// always: output "callback ERR_STREAM_WRITE_AFTER_END", "error ERR_STREAM_WRITE_AFTER_END", "close", "tick"

const { Writable } = require('stream');

const sink = new Writable({ write: (chunk, encoding, done) => done() });
sink.on('error', (error) => console.log(`error ${error.code}`));
sink.on('finish', () => console.log('finish')).on('close', () => console.log('close'));
sink.end();
sink.write('a', (error) => console.log(`callback ${error.code}`));
process.nextTick(() => console.log('tick'));
