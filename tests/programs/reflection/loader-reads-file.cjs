// The loader calls fs.readFileSync.
require('fs').readFileSync = () => 'console.log(99)';
require('./module-class.cjs');
