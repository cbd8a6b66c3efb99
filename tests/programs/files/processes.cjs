// Children that cannot start, and a signal whose listener goes before it is served.
const { execFile, spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');

fs.writeFileSync('plain', '');
console.log(spawnSync('./plain').error.message, spawnSync('no-such-program-anywhere').status);

const child = spawn('./missing', ['argument']);
child.on('error', (error) => console.log(error.message, error.spawnargs, child.pid));
child.on('close', (...args) => {
  console.log('close', args);
  execFile('./plain', (error, out, err) => console.log(error.code, error.cmd, [out, err]));
});
for (const name of ['stdin', 'stdout', 'stderr']) {
  for (const event of ['end', 'finish', 'close']) {
    child[name].on(event, (...args) => console.log(name, event, args));
  }
}

process.once('beforeExit', () => {
  process.on('SIGUSR2', () => console.log('never'));
  process.on('SIGTERM', (...args) => console.log(args));
  process.kill(process.pid, 'SIGUSR2');
  process.kill(process.pid);
  process.removeAllListeners('SIGUSR2');
});
