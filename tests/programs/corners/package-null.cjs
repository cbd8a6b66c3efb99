// First: mkdir -p node_modules/p; echo null >node_modules/p/package.json; : >node_modules/p/index.js
try { console.log(require('p')); } catch (e) { console.log(e.name, e.code); }
