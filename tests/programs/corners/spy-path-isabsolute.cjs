// First: mkdir -p node_modules/p; : >node_modules/p/index.js
const path = require('path'), real = path.isAbsolute;
let called = false;
path.isAbsolute = (p) => ((called = true), real(p));
require('p');
console.log(called);
