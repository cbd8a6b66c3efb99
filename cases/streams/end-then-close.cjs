// title: 'end' comes a tick after the last data, and 'close' a tick after that
// rules: stream-end
// needs: stream, setImmediate, process.nextTick
// always: output "data", "tick after data", "end", "tick after end", "close", "tick after close"

const { Readable } = require('stream');

const source = new Readable({ read() {} });
for (const event of ['data', 'end', 'close']) {
  source.on(event, () => {
    console.log(event);
    process.nextTick(() => console.log(`tick after ${event}`));
  });
}
setImmediate(() => {
  source.push('a');
  source.push(null);
});
