// title: A stream whose data nobody reads does not end
// rules: stream-end
// needs: stream, setImmediate
// always: output "immediate", "end"

const { Readable } = require('stream');

const source = new Readable({ read() {} });
source.on('end', () => console.log('end'));
source.push('a');
source.push(null);
setImmediate(() => {
  console.log('immediate');
  source.resume();
});
