// Copies 32 bytes, two at a time. The reads and the writes interleave in silence.
const fs = require('fs');
const sink = fs.createWriteStream('copy.tmp');
const source = fs.createReadStream(__filename, { end: 31, highWaterMark: 2, encoding: 'utf8' });
source.on('data', (piece) => {
  console.log(piece);
  sink.write(piece);
});
