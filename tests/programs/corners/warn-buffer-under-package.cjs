// First: mkdir -p node_modules/p; echo 'new Buffer(1); module.exports = (f) => f()' >node_modules/p/index.js
process.on('warning', (w) => console.log(w.code));
require('p')(() => new Buffer(1));
