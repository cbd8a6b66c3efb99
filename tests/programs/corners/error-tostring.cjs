// First: echo 'await 0' >a.mjs
try { require('./a.mjs'); } catch (e) { console.log(e.toString === Error.prototype.toString); }
