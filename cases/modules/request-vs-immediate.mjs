// title: Up to Node 22.17 a module runs in poll, so its file request cannot beat its immediate
// rules: esm-entry-phase, pool-next-poll
// needs: fs, setImmediate
// always: output "main", "immediate", "stat" on node -22.17
// always: "main" before "stat"
// sometimes: output "main", "stat", "immediate" on node 24.16-

import fs from 'fs';

console.log('main');
fs.stat('.', () => console.log('stat'));
setImmediate(() => console.log('immediate'));
