// First: echo 'console.log("run")' >a.js
require('./a');
require.cache[require.resolve('./a')] = undefined;
require('./a');
