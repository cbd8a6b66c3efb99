// First: echo x >a
const fs = require('fs');
fs.cp('a', 'a', (e) => console.log(e?.code, fs.existsSync('a')));
