// title: Until Node 26.9 the tick that a buffered end queues can start the flow early
// rules: stream-flow
// needs: stream, process.nextTick
// always: output "end", "second tick" on node -24.16
// always: output "second tick", "end" on node 26.10-

const { Readable } = require('stream');

const source = new Readable({ read() {} });
source.push(null);
process.nextTick(() => process.nextTick(() => console.log('second tick')));
source.on('end', () => console.log('end')).resume();
