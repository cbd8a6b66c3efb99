// title: process.exit() runs the exit listeners and nothing else
// rules: exit-explicit, exit-code, before-exit
// needs: process.exit, process.nextTick, process.on
// node: 12-
// always: output "exiting", "exit 2"
// exit: 2

process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => {
  console.log(`exit ${code}`);
  Promise.resolve().then(() => console.log('promise from listener'));
});
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('exiting');
process.exit(2);
