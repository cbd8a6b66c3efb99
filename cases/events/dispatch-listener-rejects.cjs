// title: The rejection of an EventTarget listener is an exception, after all promise jobs
// rules: dispatch-rethrows-in-tick
// needs: Event, EventTarget, process.on
// always: output "job 1", "job 2", "uncaughtException"
const target = new EventTarget();
process.on('uncaughtException', (_error, origin) => console.log(origin));
target.addEventListener('go', () => Promise.reject(new Error('failed')));
target.dispatchEvent(new Event('go'));
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'));
