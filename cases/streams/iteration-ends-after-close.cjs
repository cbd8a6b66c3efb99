// title: A loop over a stream ends after 'close'
// rules: stream-iteration
// needs: stream, setImmediate
// always: output "a", "b", "close", "loop over", "immediate"

const { Readable } = require('stream');

const source = Readable.from(['a', 'b']).on('close', () => console.log('close'));
setImmediate(() => console.log('immediate'));
(async () => {
  for await (const chunk of source) console.log(chunk);
  console.log('loop over');
})();
