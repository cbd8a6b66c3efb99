// First: echo 'import * as all from "process"; console.log(all.added)' >a.mjs
import('./a.mjs');
setImmediate(() => (process.added = 2));
