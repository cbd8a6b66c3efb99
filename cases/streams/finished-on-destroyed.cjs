// title: In newer releases finished() on a destroyed stream takes a tick of its own
// rules: stream-finished
// needs: stream, process.nextTick
// always: output "finished ERR_STREAM_PREMATURE_CLOSE", "tick" on node -24.16
// always: output "tick", "finished ERR_STREAM_PREMATURE_CLOSE" on node 26.5-

const { Readable, finished } = require('stream');

const source = new Readable().destroy();
process.nextTick(() => console.log('tick'));
finished(source, (error) => console.log(`finished ${error.code}`));
