// title: Writes in a row that have the same callback are reported in one tick
// rules: stream-write-tick
// needs: stream, process.nextTick
// always: output "written", "written", "tick"

const { Writable } = require('stream');

const sink = new Writable({ write: (chunk, encoding, done) => done() });
const written = () => console.log('written');
sink.write('a', written);
process.nextTick(() => console.log('tick'));
sink.write('b', written);
