// title: From Node 24, clearImmediate ignores a timer
// rules: immediate-clear-checks-type
// needs: setTimeout, setImmediate, process.on
// node: 24-
// always: output "main", "timeout", "exit"

process.on('exit', () => console.log('exit'));
console.log('main');
clearImmediate(setTimeout(() => console.log('timeout'), 1));
