// First: echo 'export default "real"' >a.mjs
require('fs').promises.readFile = async () => 'export default "mock"';
import('./a.mjs').then((m) => console.log(m.default));
