// title: In newer releases no read-ahead is queued while _read is outstanding
// rules: stream-readable-event
// needs: stream, process.nextTick
// node: 18-22,24.13.1-24,26-
// always: output "read", "read", "tick" on node -20
// always: output "read", "tick", "read" on node 26-

const { Readable } = require('stream');

const source = new Readable({ read: () => console.log('read') });
source.read(0);
source.unshift('a');
process.nextTick(() => console.log('tick'));
source.push('b');
