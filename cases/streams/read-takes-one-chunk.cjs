// title: From Node 26 read() returns one chunk rather than all that are buffered
// rules: stream-readable-event
// needs: stream
// always: output "script", "read ab" on node -24.16
// always: output "script", "read a", "read b" on node 26.1-

const { Readable } = require('stream');

const source = new Readable({ read() {} });
source.on('readable', () => {
  for (let chunk; (chunk = source.read()); ) console.log(`read ${chunk}`);
});
source.push('a');
source.push('b');
console.log('script');
