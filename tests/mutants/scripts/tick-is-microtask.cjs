// A tick is a microtask.
// Breaks: tick-before-microtask
// Shown by: events/no-drain-between-listeners.cjs

process.nextTick = (callback, ...args) => queueMicrotask(() => callback(...args));
