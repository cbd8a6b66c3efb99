const fs = require('fs/promises');
Promise.all(Array.from({ length: 10 }, () => fs.readFile(__filename, 'utf8')))
  .then((all) => console.log('files', all.length));
