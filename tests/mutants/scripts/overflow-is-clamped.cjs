// A delay that overflows becomes the longest possible.
// Breaks: timer-delay-coercion
// Shown by: timers/overflowing-delay-is-one.cjs

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, delay, ...args) =>
  setTimeout(callback, Math.min(delay, 2 ** 31 - 1), ...args);
