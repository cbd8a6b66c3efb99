// First: echo 'export default "old"' >a.mjs
import('./a.mjs').then((m) => console.log(m.default));
setImmediate(() => require('fs').writeFileSync('a.mjs', 'export default "new"'));
