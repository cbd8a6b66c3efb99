// title: Microtasks from an exit listener run after all the listeners, and ticks never do
// rules: exit-microtasks
// needs: process.nextTick, process.on
// node: 12-
// always: output "first listener", "second listener", "promise"

process.on('exit', () => {
  console.log('first listener');
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('promise'));
});
process.on('exit', () => console.log('second listener'));
