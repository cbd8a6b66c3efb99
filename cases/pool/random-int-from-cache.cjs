// title: The first randomInt needs a trip, and the second is a tick
// rules: pool-shortcuts
// needs: crypto
// always: output "promise 1", "first", "second", "promise 2"

const { randomInt } = require('node:crypto');

Promise.resolve().then(() => console.log('promise 1'));
randomInt(10, () => {
  console.log('first');
  Promise.resolve().then(() => console.log('promise 2'));
  randomInt(10, () => console.log('second'));
});
