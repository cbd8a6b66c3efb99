// title: With no listener, a rejection ends the process after the drain
// rules: rejection-default, rejection-after-drain, throw-emits-exit
// needs: setImmediate, process.nextTick, process.on
// node: 12-
// always: output "tick", "promise", "exit 1" on node 15-
// always: output "tick", "promise", "immediate", "exit 0" on node -14
// exit: 1 on node 15-

process.on('exit', (code) => console.log(`exit ${code}`));
Promise.reject(new Error('fatal'));
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log('immediate'));
