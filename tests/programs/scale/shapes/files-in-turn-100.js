// Large: writes, reads and removes 100 files, one after another.
const fs = require('fs/promises');
(async () => {
  for (let n = 0; n < 100; n++) {
    await fs.writeFile(`${n}.tmp`, `file ${n}`);
    console.log(await fs.readFile(`${n}.tmp`, 'utf8'));
    await fs.unlink(`${n}.tmp`);
  }
})();
