// 'listening' is emitted from the check phase.
// Breaks: listen-tick
// Shown by: net/listening-ticks.cjs

const { prototype } = require('net').Server;

const { emit } = prototype;
prototype.emit = function (event, ...args) {
  if (event !== 'listening') return emit.call(this, event, ...args);
  setImmediate(() => emit.call(this, event));
  return true;
};
