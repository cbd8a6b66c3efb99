// First: echo '{"n":1}' >j.json; echo 'import j from "./j.json" with {type:"json"}; console.log(j)' >a.mjs
require('./j.json').n = 2;
import('./a.mjs');
setImmediate(() => delete require.cache[require.resolve('./j.json')]);
