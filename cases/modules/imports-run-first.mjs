// title: Imports are evaluated depth first, once each, before the importer
// rules: esm-evaluation-order
// node: 14-
// always: output "leaf", "branch", "entry"

import './fixtures/branch.mjs';
import './fixtures/leaf.mjs';

console.log('entry');
