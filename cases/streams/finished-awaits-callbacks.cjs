// title: In newer releases finished() after end() waits for 'finish'
// rules: stream-finished
// needs: stream, setImmediate
// node: 20,22.9-
// always: output "finished", "finish" on node 20.1
// always: output "finish", "finished" on node 22.9-

const { Writable, finished } = require('stream');

const sink = new Writable({ autoDestroy: false, final: (done) => setImmediate(done) });
sink.on('finish', () => console.log('finish')).end();
finished(sink, () => console.log('finished'));
