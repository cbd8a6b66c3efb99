// First: mkdir -p node_modules/p; echo '{"name":5}' >node_modules/p/package.json; : >node_modules/p/index.js
try { console.log(require('p')); } catch (e) { console.log(e.code); }
