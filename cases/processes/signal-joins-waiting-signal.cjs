// title: A signal sent during poll is served in that poll if the exit of a failed child was already waiting
// rules: signal-last-in-poll, spawn-failure
// needs: child_process, worker_threads, setImmediate, process.kill, process.on, process.pid
// always: calmly output "message", "signal", "immediate 1", "immediate 2"

// Found by fuzzing: the oracle once put the signal in the next poll.
const { spawn } = require('node:child_process');
const { MessageChannel } = require('node:worker_threads');

process.on('SIGUSR2', () => console.log('signal'));
spawn('./missing', { stdio: 'ignore' }).on('error', () => {});
const { port1, port2 } = new MessageChannel();
port2.once('message', () => {
  console.log('message');
  process.kill(process.pid, 'SIGUSR2');
});
port1.postMessage(0);
setImmediate(() => {
  console.log('immediate 1');
  setImmediate(() => console.log('immediate 2'));
});
