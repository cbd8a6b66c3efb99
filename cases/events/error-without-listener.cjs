// title: An error event that only a monitor hears is thrown from emit
// rules: emit-error-throws
// needs: events
// always: output "monitor", "caught"
const { EventEmitter, errorMonitor } = require('events');

const emitter = new EventEmitter();
emitter.on(errorMonitor, () => console.log('monitor'));
try {
  emitter.emit('error', new Error('unheard'));
  console.log('returned');
} catch {
  console.log('caught');
}
