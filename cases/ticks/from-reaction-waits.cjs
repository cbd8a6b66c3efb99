// title: A tick queued by a promise job waits for all promise jobs, later ones included
// rules: tick-waits-for-microtasks
// needs: process.nextTick
// node: 10-
// always: output "promise 1", "promise 2", "promise 3", "tick"

Promise.resolve()
  .then(() => {
    console.log('promise 1');
    process.nextTick(() => console.log('tick'));
  })
  .then(() => console.log('promise 3'));
Promise.resolve().then(() => console.log('promise 2'));
