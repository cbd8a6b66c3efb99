// title: A FileHandle read with an offset and no length takes a trip; early releases read nothing, at once
// rules: pool-shortcuts
// needs: fs/promises, setImmediate
// node: 18-20,22-
// always: output "read 0", "immediate" on node -20.9
// always: output "immediate", "read 3" on node 22-

const { open } = require('node:fs/promises');

open(__filename).then(async (handle) => {
  setImmediate(() => console.log('immediate'));
  const { bytesRead } = await handle.read(new Uint8Array(4), 1);
  console.log(`read ${bytesRead}`);
  await handle.close();
});
