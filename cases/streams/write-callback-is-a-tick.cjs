// title: A write that is done at once calls back in a tick, ahead of promise jobs
// rules: stream-write-tick
// needs: stream, process.nextTick
// always: output "script", "written", "tick", "job"

const { Writable } = require('stream');

const sink = new Writable({ write: (chunk, encoding, done) => done() });
Promise.resolve().then(() => console.log('job'));
sink.write('a', () => console.log('written'));
process.nextTick(() => console.log('tick'));
console.log('script');
