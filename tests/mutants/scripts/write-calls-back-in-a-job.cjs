// The callback of a stream's write is passed through a microtask.
// Breaks: stream-write-tick
// Shown by: streams/late-write-calls-back-at-once.cjs

const { prototype } = require('stream').Writable;

const { write } = prototype;
prototype.write = function (...args) {
  const callback = args.at(-1);
  if (typeof callback !== 'function' || this === process.stdout) return write.apply(this, args);
  return write.call(this, ...args.slice(0, -1), (error) => queueMicrotask(() => callback(error)));
};
