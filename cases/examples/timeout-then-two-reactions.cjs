// title: A zero timeout, then two promise reactions: both run first, in order
// rules: job-fifo, microtask-drains-fully
// needs: setTimeout
// node: 10-
// always: output "start", "end", "promise 1", "promise 2", "timeout"

console.log('start');
setTimeout(() => console.log('timeout'), 0);
Promise.resolve().then(() => console.log('promise 1'));
Promise.resolve().then(() => console.log('promise 2'));
console.log('end');
