// title: The promise of events.once reacts two jobs after the event
// rules: events-once-jobs
// needs: events, setImmediate
// always: output "job 1", "once", "job 2"
const { EventEmitter, once } = require('events');

const emitter = new EventEmitter();
once(emitter, 'go').then(() => console.log('once'));
setImmediate(() => {
  emitter.emit('go');
  Promise.resolve()
    .then(() => console.log('job 1'))
    .then(() => console.log('job 2'));
});
