// title: import() evaluates its module after the calling script, and settles after that
// rules: dynamic-import
// always: output "end", "leaf", "imported"

import('./fixtures/leaf.mjs').then(() => console.log('imported'));
console.log('end');
