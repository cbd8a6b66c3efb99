// title: A file watcher's 'close' event is a tick
// rules: watcher-close-tick
// needs: fs
// always: output "returned", "close", "promise"

const watcher = require('node:fs').watch(__filename);
watcher.on('close', () => console.log('close'));
Promise.resolve().then(() => console.log('promise'));
watcher.close();
console.log('returned');
