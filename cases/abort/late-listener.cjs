// title: addAbortListener on an aborted signal queues a microtask
// rules: abort-listener-late
// needs: AbortSignal, events
// node: 20.5-
// always: output "returned", "earlier job", "listener", "later job"
const { addAbortListener } = require('events');

Promise.resolve().then(() => console.log('earlier job'));
addAbortListener(AbortSignal.abort(), () => console.log('listener'));
Promise.resolve().then(() => console.log('later job'));
console.log('returned');
