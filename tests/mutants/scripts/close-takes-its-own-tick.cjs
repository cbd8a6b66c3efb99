// A readable stream emits 'close' a tick after 'error', not in the same one.
// Breaks: stream-destroy
// Shown by: streams/destroy-error-then-close.cjs

const { prototype } = require('stream').Readable;

const { emit } = prototype;
prototype.emit = function (event, ...args) {
  if (event !== 'close' || !this.errored) return emit.call(this, event, ...args);
  process.nextTick(() => emit.call(this, event, ...args));
  return true;
};
