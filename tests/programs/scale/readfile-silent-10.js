const fs = require('fs');
let left = 10, bytes = 0;
for (let i = 0; i < 10; i++) {
  fs.readFile(__filename, (e, d) => {
    bytes += d.length;
    if (!--left) console.log('read', bytes);
  });
}
