// title: The error of an EventTarget listener is thrown from a tick
// rules: dispatch-rethrows-in-tick
// needs: Event, EventTarget, process.nextTick, process.on
// always: output "second", "returned", "earlier tick", "uncaught"
const target = new EventTarget();
process.on('uncaughtException', () => console.log('uncaught'));
process.nextTick(() => console.log('earlier tick'));
target.addEventListener('go', () => {
  throw new Error('failed');
});
target.addEventListener('go', () => console.log('second'));
target.dispatchEvent(new Event('go'));
console.log('returned');
