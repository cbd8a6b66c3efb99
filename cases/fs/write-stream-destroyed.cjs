// title: Destroying a file stream waits for the write in flight, and reports it as failed
// rules: pool-trips
// needs: fs, process.nextTick
// node: 20.9-
// always: "write callback" before "close"
// always: prints "ERR_STREAM_DESTROYED"

const stream = require('node:fs').createWriteStream('file');
stream.on('error', () => {});
stream.on('close', () => console.log('close'));
stream.on('ready', () => {
  process.nextTick(() => {
    stream.write('text', (error) => {
      console.log('write callback');
      console.log(error ? error.code : 'no error');
    });
    stream.destroy();
  });
});
