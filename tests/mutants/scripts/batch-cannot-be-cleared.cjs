// An immediate cannot clear another of its batch.
// Breaks: immediate-clear
// Shown by: immediates/clear-in-batch.cjs

const { setImmediate, clearImmediate } = globalThis;
let running = false;
globalThis.setImmediate = (callback, ...args) =>
  setImmediate(() => {
    running = true;
    try {
      callback(...args);
    } finally {
      running = false;
    }
  });
globalThis.clearImmediate = (immediate) => {
  if (!running) clearImmediate(immediate);
};
