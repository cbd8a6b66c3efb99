// title: Awaiting one event misses another that is emitted in the same tick
// rules: events-once-jobs, emit-is-synchronous
// needs: events, process.nextTick, setImmediate
// always: output "first", "second emitted again", "second"
const { EventEmitter, once } = require('events');

const emitter = new EventEmitter();
process.nextTick(() => {
  emitter.emit('first');
  emitter.emit('second');
});
setImmediate(() => {
  console.log('second emitted again');
  emitter.emit('second');
});
(async () => {
  await once(emitter, 'first');
  console.log('first');
  await once(emitter, 'second');
  console.log('second');
})();
