// title: import() settles only when the module's top-level await is over
// rules: dynamic-import, esm-evaluation-order
// always: output "before await", "after await", "imported"

import('./fixtures/awaits.mjs').then(() => console.log('imported'));
