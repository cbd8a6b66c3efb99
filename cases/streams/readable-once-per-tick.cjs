// title: Pushes in a row give one 'readable' event, in a tick
// rules: stream-readable-event
// needs: stream, process.nextTick
// always: output "script", "readable 2", "tick"

const { Readable } = require('stream');

const source = new Readable({ objectMode: true, read() {} });
source.on('readable', () => console.log(`readable ${source.readableLength}`));
source.push('a');
process.nextTick(() => console.log('tick'));
source.push('b');
console.log('script');
