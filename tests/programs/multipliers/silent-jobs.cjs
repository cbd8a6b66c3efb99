const fs = require('fs');
const order = [];
for (let n = 0; n < 12; n++) fs.readFile(__filename, () => order.push(n));
process.on('exit', () => console.log(order.join()));
