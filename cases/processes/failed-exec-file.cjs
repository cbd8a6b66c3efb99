// title: execFile reports a program that does not exist from a tick
// rules: spawn-failure
// needs: child_process
// always: output "returned", "ENOENT", "promise"

const { execFile } = require('node:child_process');

Promise.resolve().then(() => console.log('promise'));
execFile('./missing', (error) => console.log(error.code));
console.log('returned');
