// A tick is an immediate.
// Breaks: drain-after-callback
// Shown by: errors/handled-in-script.cjs

process.nextTick = (callback, ...args) => void setImmediate(callback, ...args);
