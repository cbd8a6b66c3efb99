// title: events.on hands out buffered events, one a job, before the error
// rules: events-on-buffers
// needs: events
// always: output "a", "job 1", "b", "job 2", "error", "job 3"
const { EventEmitter, on } = require('events');

const emitter = new EventEmitter();
const events = on(emitter, 'item');
emitter.emit('item', 'a');
emitter.emit('item', 'b');
emitter.emit('error', new Error('failed'));
(async () => {
  try {
    for await (const [item] of events) console.log(item);
  } catch {
    console.log('error');
  }
})();
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'))
  .then(() => console.log('job 3'));
