// title: finished() calls back at 'close', not at 'finish'
// rules: stream-finished
// needs: stream
// always: output "finish", "finished", "close"

const { Writable, finished } = require('stream');

const sink = new Writable();
finished(sink, () => console.log('finished'));
sink.on('finish', () => console.log('finish')).on('close', () => console.log('close'));
sink.end();
