// title: A read of no bytes is answered by a tick
// rules: pool-shortcuts
// needs: fs
// always: output "returned", "read 0", "promise"

const fs = require('node:fs');

Promise.resolve().then(() => console.log('promise'));
const fd = fs.openSync(__filename);
fs.read(fd, new Uint8Array(4), 0, 0, 0, (error, count) => console.log(`read ${count}`));
console.log('returned');
