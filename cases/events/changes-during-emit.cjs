// title: A listener removed during an emit still runs, and one added does not
// rules: emit-uses-snapshot
// needs: events
// always: output "removed", "again", "added"
const { EventEmitter } = require('events');

const emitter = new EventEmitter();
const removed = () => console.log('removed');
emitter.once('go', () => {
  emitter.off('go', removed);
  emitter.on('go', () => console.log('added'));
});
emitter.on('go', removed);
emitter.emit('go');
console.log('again');
emitter.emit('go');
