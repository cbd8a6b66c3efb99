const assert = require('assert');
const EventEmitter = require('events');

function report(action, field) {
  try {
    action();
    console.log('passed');
  } catch (error) {
    console.log(error[field]);
  }
}

console.log('%cstyled', 'color: red');
report(() => assert.equal(NaN, NaN), 'code');
report(() => setImmediate(1), 'code');
report(() => require('path').join(1), 'name');
report(() => new EventEmitter().setMaxListeners('many'), 'code');
