// title: Closing a FileHandle waits for the read in flight
// rules: fs-chained-calls
// needs: fs/promises
// always: output "read 4", "closed"

const { open } = require('node:fs/promises');

open(__filename).then((handle) => {
  const reading = handle.read(new Uint8Array(4), 0, 4, 0);
  handle.close().then(() => console.log('closed'));
  reading.then(({ bytesRead }) => console.log(`read ${bytesRead}`));
});
