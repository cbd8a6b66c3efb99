// title: From Node 24 an exception in a pipe's destination becomes its 'error'
// rules: stream-pipe
// needs: stream, process.on
// always: output "script", "uncaught" on node -22
// always: output "script", "error" on node 24.3-

const { Readable, Writable } = require('stream');

const sink = new Writable({
  write() {
    throw new Error('full');
  },
});
process.on('uncaughtException', () => console.log('uncaught'));
sink.on('error', () => console.log('error'));
Readable.from(['a']).pipe(sink);
console.log('script');
