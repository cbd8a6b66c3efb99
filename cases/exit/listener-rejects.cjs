// title: A rejection in an exit listener gives status 1, after the other listeners
// rules: exit-microtasks, rejection-default
// needs: process.on
// node: 12-
// always: output "first listener", "second listener"
// exit: 1 on node 15-

process.on('exit', () => {
  console.log('first listener');
  Promise.reject(new Error('fatal'));
});
process.on('exit', () => console.log('second listener'));
