// File streams: ranges, batched writes, piping, failing to open, and being destroyed early.
const fs = require('node:fs');
const { pipeline } = require('node:stream/promises');

function watched(name, stream) {
  for (const event of ['open', 'ready', 'end', 'finish']) {
    stream.on(event, () => console.log(name, event));
  }
  stream.on('error', (error) => console.log(name, error.code));
  return new Promise((resolve) => {
    stream.on('close', () => {
      console.log(name, 'close', stream.bytesRead ?? stream.bytesWritten, stream.pending);
      resolve();
    });
  });
}

(async () => {
  const writer = fs.createWriteStream('file');
  for (const word of ['one', 'two', 'three']) writer.write(word, () => console.log('wrote', word));
  await watched('writer', writer.end());

  const range = { start: 1, end: 7, highWaterMark: 3, encoding: 'utf8' };
  const part = fs.createReadStream('file', range);
  await watched('part', part.on('data', (text) => console.log('data', text)));
  await watched('missing', fs.createReadStream('missing'));
  await watched('directory', fs.createReadStream('.').resume());
  await watched('unopened', fs.createReadStream('file').destroy());

  await pipeline(fs.createReadStream('file'), fs.createWriteStream('copy', { flags: 'a' }));
  for await (const chunk of fs.createReadStream('copy')) console.log('chunk', `${chunk}`);
})();
