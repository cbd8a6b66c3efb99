// title: A promised timeout resumes between the timers set before and after it
// rules: timer-promises
// needs: timers/promises, setTimeout
// node: 16-
// always: output "before", "promise", "after"

const timers = require('timers/promises');

setTimeout(() => console.log('before'), 1);
timers.setTimeout(1, 'promise').then((value) => console.log(value));
setTimeout(() => console.log('after'), 1);
spin(3);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
