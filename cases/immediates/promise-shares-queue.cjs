// title: A promised immediate resumes between the immediates set before and after it
// rules: timer-promises
// needs: timers/promises, setImmediate
// node: 16-
// always: output "before", "promise", "after"

const timers = require('timers/promises');

setImmediate(() => console.log('before'));
timers.setImmediate('promise').then((value) => console.log(value));
setImmediate(() => console.log('after'));
