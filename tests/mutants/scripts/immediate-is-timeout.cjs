// An immediate is a zero timeout.
// Breaks: check-follows-poll

globalThis.setImmediate = (callback, ...args) => setTimeout(callback, 0, ...args);
globalThis.clearImmediate = clearTimeout;
