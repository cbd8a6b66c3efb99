// title: A promised timeout with ref set to false does not hold the loop open
// rules: timer-promises, timer-unref
// needs: timers/promises, process.on
// node: 16-
// always: output "main", "exit" on libuv -1.44
// always: output "main", "exit" on libuv 1.46-

const timers = require('timers/promises');

process.on('exit', () => console.log('exit'));
console.log('main');
timers.setTimeout(2, 'promise', { ref: false }).then((value) => console.log(value));
