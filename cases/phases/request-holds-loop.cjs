// title: A request in flight holds the loop open
// rules: loop-alive
// needs: fs, process.on
// node: 12-
// always: output "stat", "beforeExit"

process.on('beforeExit', () => console.log('beforeExit'));
require('fs').stat(__filename, () => console.log('stat'));
