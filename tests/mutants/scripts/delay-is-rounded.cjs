// A delay is rounded to the nearest millisecond.
// Breaks: timer-delay-coercion

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, delay, ...args) =>
  setTimeout(callback, Math.round(delay), ...args);
