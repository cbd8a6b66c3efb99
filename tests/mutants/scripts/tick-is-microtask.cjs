// A tick is a microtask.
// Breaks: tick-before-microtask

process.nextTick = (callback, ...args) => queueMicrotask(() => callback(...args));
