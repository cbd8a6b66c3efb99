// title: A 'data' listener starts the flow in a tick, and one tick empties the buffer
// rules: stream-flow
// needs: stream, process.nextTick
// always: output "script", "data a", "data b", "tick"

const { Readable } = require('stream');

const source = new Readable({ read() {} });
source.on('data', (chunk) => {
  console.log(`data ${chunk}`);
  if (`${chunk}` === 'a') process.nextTick(() => console.log('tick'));
});
source.push('a');
source.push('b');
console.log('script');
