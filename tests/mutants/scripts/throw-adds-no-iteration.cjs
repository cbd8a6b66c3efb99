// A handled exception does not keep the loop alive.
// Breaks: throw-adds-iteration
// Shown by: errors/handled-adds-iteration.cjs

const timers = require('timers');

const { setImmediate } = timers;
timers.setImmediate = (callback, ...args) => {
  const immediate = setImmediate(callback, ...args);
  return callback.name === 'noop' ? immediate.unref() : immediate;
};
