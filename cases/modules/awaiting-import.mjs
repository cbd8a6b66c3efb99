// title: An import that awaits holds back its importer, but not its sibling
// rules: esm-evaluation-order
// node: 14.8-
// always: output "before await", "leaf", "after await", "entry"

import './fixtures/awaits.mjs';
import './fixtures/leaf.mjs';

console.log('entry');
