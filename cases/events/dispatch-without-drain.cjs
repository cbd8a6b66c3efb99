// title: Promise jobs wait for the last listener of a dispatched event
// rules: dispatch-is-synchronous
// needs: Event, EventTarget
// always: output "first", "second", "returned", "reaction"
const target = new EventTarget();
target.addEventListener('go', () => {
  Promise.resolve().then(() => console.log('reaction'));
  console.log('first');
});
target.addEventListener('go', () => console.log('second'));
target.dispatchEvent(new Event('go'));
console.log('returned');
