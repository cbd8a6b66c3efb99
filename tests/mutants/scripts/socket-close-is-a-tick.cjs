// A socket's 'close' event is a tick.
// Breaks: close-after-check
// Shown by: close/destroy-from-check.cjs

const { prototype } = require('net').Socket;

const destroy = prototype._destroy;
prototype._destroy = function (...args) {
  const handle = this._handle;
  if (handle) {
    const { close } = handle;
    handle.close = (callback) => {
      close.call(handle);
      process.nextTick(callback);
    };
  }
  destroy.apply(this, args);
};
