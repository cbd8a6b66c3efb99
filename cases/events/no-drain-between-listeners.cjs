// title: Ticks and promise jobs wait for the last listener of an emit
// rules: emit-is-synchronous, tick-before-microtask
// needs: events, process.nextTick
// always: output "first", "second", "tick", "reaction"
const { EventEmitter } = require('events');

const emitter = new EventEmitter();
emitter.on('go', () => {
  Promise.resolve().then(() => console.log('reaction'));
  process.nextTick(() => console.log('tick'));
  console.log('first');
});
emitter.on('go', () => console.log('second'));
emitter.emit('go');
