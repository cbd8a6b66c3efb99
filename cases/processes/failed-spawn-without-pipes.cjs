// title: Without pipes, a failed spawn's 'close' follows its 'error' with no drain between
// rules: spawn-failure
// needs: child_process, process.nextTick
// always: output "error", "close", "tick"

const child = require('node:child_process').spawn('./missing', [], { stdio: 'ignore' });
child.on('error', () => {
  console.log('error');
  process.nextTick(() => console.log('tick'));
});
child.on('close', () => console.log('close'));
