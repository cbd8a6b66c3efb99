// Large: a few racing callbacks over a heap of 50,000 objects.
const rows = Array.from({ length: 50000 }, (_, id) => ({ id, name: `row ${id}`, hits: 0 }));
const touch = (n) => console.log(n, ++rows[n * 10000].hits);
setTimeout(touch, 3, 0);
setTimeout(touch, 2, 1);
setTimeout(touch, 1, 2);
setImmediate(touch, 3);
require('fs').stat(__filename, () => touch(4));
