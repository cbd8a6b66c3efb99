// A check phase runs at most 1024 immediates.
// Breaks: immediate-fifo
// Shown by: immediates/large-batch.cjs

const { setImmediate } = globalThis;
let count = 0;
globalThis.setImmediate = (callback, ...args) => {
  if (count++ === 0) setImmediate(() => (count = 0)).unref();
  return count > 1024
    ? setImmediate(() => globalThis.setImmediate(callback, ...args))
    : setImmediate(callback, ...args);
};
