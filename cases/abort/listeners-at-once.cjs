// title: abort runs the listeners before it returns, and only once
// rules: abort-is-synchronous
// needs: AbortController
// always: output "listener", "handler", "returned"
const controller = new AbortController();
controller.signal.addEventListener('abort', () => console.log('listener'));
controller.signal.onabort = () => console.log('handler');
controller.abort();
console.log('returned');
controller.abort();
