// title: A captured rejection is emitted from a tick, after all promise jobs
// rules: capture-rejections
// needs: events, process.nextTick
// always: output "job 1", "job 2", "earlier tick", "error", "later tick"
const { EventEmitter } = require('events');

const emitter = new EventEmitter({ captureRejections: true });
emitter.on('go', () => Promise.reject(new Error('failed')));
emitter.on('error', () => console.log('error'));
Promise.resolve().then(() => process.nextTick(() => console.log('earlier tick')));
emitter.emit('go');
Promise.resolve()
  .then(() => {
    console.log('job 1');
    process.nextTick(() => console.log('later tick'));
  })
  .then(() => console.log('job 2'));
