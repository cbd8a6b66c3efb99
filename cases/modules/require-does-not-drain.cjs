// title: require() runs a module once, and what it queues waits for the entry script
// rules: require-is-synchronous
// needs: process.nextTick
// node: 12-
// always: output "module body", "entry", "module tick", "module promise"

require('./fixtures/queues-work.cjs');
require('./fixtures/queues-work.cjs');
console.log('entry');
