const fs = require('fs');
for (let i = 0; i < 200; i++) fs.readFile(__filename, () => console.log(i));
