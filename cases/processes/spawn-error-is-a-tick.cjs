// title: The 'error' of a program that does not exist is a tick
// rules: spawn-failure
// needs: child_process
// always: output "returned", "ENOENT", "promise"

const { spawn } = require('node:child_process');

Promise.resolve().then(() => console.log('promise'));
spawn('./missing', { stdio: 'ignore' }).on('error', (error) => console.log(error.code));
console.log('returned');
