// title: emit runs its listeners in order before it returns
// rules: emit-is-synchronous
// needs: events
// always: output "prepended", "first", "second", "returned"
const { EventEmitter } = require('events');

const emitter = new EventEmitter();
emitter.on('go', () => console.log('first'));
emitter.once('go', () => console.log('second'));
emitter.prependListener('go', () => console.log('prepended'));
emitter.emit('go');
console.log('returned');
