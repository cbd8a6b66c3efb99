// title: A push to a flowing stream emits 'data' before it returns
// rules: stream-flow
// needs: stream, setImmediate
// always: output "data", "pushed"

const { Readable } = require('stream');

const source = new Readable({ read() {} });
source.on('data', () => console.log('data'));
setImmediate(() => {
  source.push('a');
  console.log('pushed');
});
