// title: pause() stops the flow at once, and resume() restarts it in a tick
// rules: stream-flow
// needs: stream, setImmediate
// always: output "data a", "resumed", "data b"

const { Readable } = require('stream');

const source = Readable.from(['a', 'b']);
source.on('data', (chunk) => {
  console.log(`data ${chunk}`);
  if (chunk !== 'a') return;
  source.pause();
  setImmediate(() => {
    source.resume();
    console.log('resumed');
  });
});
