// title: Aborting events.once removes its listener at once
// rules: abort-cancels-wait
// needs: AbortController, events
// always: output "nobody listens", "AbortError"
const { EventEmitter, once } = require('events');

const emitter = new EventEmitter();
const controller = new AbortController();
once(emitter, 'go', { signal: controller.signal }).catch((error) => console.log(error.name));
controller.abort();
console.log(emitter.emit('go') ? 'heard' : 'nobody listens');
