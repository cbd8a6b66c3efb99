// title: Leaving a loop destroys the stream, whose 'close' comes after the loop
// rules: stream-iteration
// needs: stream
// always: output "a", "loop over, destroyed true", "close"

const { Readable } = require('stream');

const source = new Readable({ objectMode: true, read: () => source.push('a') });
source.on('close', () => console.log('close'));
(async () => {
  for await (const chunk of source) {
    console.log(chunk);
    break;
  }
  console.log(`loop over, destroyed ${source.destroyed}`);
})();
