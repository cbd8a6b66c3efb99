// A tick is an immediate.
// Breaks: drain-after-callback

process.nextTick = (callback, ...args) => void setImmediate(callback, ...args);
