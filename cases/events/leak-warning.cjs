// title: The warning about too many listeners takes its turn among the ticks
// rules: warning-is-a-tick
// needs: events, process.nextTick, process.on
// always: output "added", "earlier tick", "MaxListenersExceededWarning", "later tick"
const { EventEmitter } = require('events');

const emitter = new EventEmitter().setMaxListeners(1);
process.on('warning', (warning) => console.log(warning.name));
process.nextTick(() => console.log('earlier tick'));
emitter.on('go', () => {}).on('go', () => {});
process.nextTick(() => console.log('later tick'));
console.log('added');
