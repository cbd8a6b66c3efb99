// An immediate is a zero timeout.
// Breaks: check-follows-poll
// Shown by: examples/timeout-then-immediate-in-read-file.cjs

globalThis.setImmediate = (callback, ...args) => setTimeout(callback, 0, ...args);
globalThis.clearImmediate = clearTimeout;
