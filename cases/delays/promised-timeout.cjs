// title: A promised timeout waits for the whole of a long delay
// rules: timer-not-early
// needs: timers/promises
// always: output "set", "fulfilled"

require('node:timers/promises').setTimeout(5000).then(() => console.log('fulfilled'));
console.log('set');
