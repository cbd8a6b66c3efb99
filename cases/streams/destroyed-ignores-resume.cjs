// title: In newer releases a destroyed stream cannot be resumed
// rules: stream-destroy
// needs: stream, process.nextTick
// node: 18-24,26.1-
// always: output "close", "resume", "tick" on node -22
// always: output "close", "tick" on node 26.1-

const { Readable } = require('stream');

const source = new Readable();
source.on('resume', () => console.log('resume')).on('close', () => console.log('close'));
source.destroy();
source.resume();
process.nextTick(() => console.log('tick'));
