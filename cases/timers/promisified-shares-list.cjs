// title: A promisified setTimeout resumes between the timers set before and after it
// rules: timer-promises
// needs: util, setTimeout
// node: 16-
// always: output "before", "promise", "after"

const sleep = require('util').promisify(setTimeout);

setTimeout(() => console.log('before'), 1);
sleep(1, 'promise').then((value) => console.log(value));
setTimeout(() => console.log('after'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
