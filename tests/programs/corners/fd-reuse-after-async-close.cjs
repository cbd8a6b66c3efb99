const fs = require('fs');
const first = fs.openSync(__filename);
fs.close(first, () => {});
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
console.log(fs.openSync(__filename) === first);
