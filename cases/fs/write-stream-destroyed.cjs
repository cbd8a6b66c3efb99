// title: Destroying a file stream waits for the write in flight, which newer releases report as failed
// rules: pool-trips
// needs: fs, process.nextTick
// node: 20-
// always: "write callback" before "close"
// always: prints "no error" on node 20.1
// always: prints "ERR_STREAM_DESTROYED" on node 20.9-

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
