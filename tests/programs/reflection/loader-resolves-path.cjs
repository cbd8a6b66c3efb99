// The loader calls path.resolve.
const path = require('path');
const { resolve } = path;
let calls = 0;
path.resolve = (...args) => (calls++, resolve(...args));
require('./module-class.cjs');
console.log(calls > 0);
