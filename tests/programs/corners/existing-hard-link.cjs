// First: printf old >a; ln a b
const fs = require('fs');
fs.writeFileSync('a', 'new');
console.log(fs.readFileSync('b', 'utf8'));
