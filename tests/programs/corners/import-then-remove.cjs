// First: echo 'import "./b.mjs"' >a.mjs; : >b.mjs
import('./a.mjs').then(() => console.log('loaded'), (e) => console.log(e.code));
setImmediate(() => require('fs').unlinkSync('b.mjs'));
