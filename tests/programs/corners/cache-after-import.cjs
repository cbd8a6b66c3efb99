// First: : >a.cjs
import('./a.cjs');
console.log(require.resolve('./a.cjs') in require.cache);
