// First: echo 'console.log(!!module.parent)' >a.cjs
import('./a.cjs');
require('./a.cjs');
