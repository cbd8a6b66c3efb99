// A delay is rounded to the nearest millisecond.
// Breaks: timer-delay-coercion
// Shown by: timers/fractional-delay.cjs

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, delay, ...args) =>
  setTimeout(callback, Math.round(delay), ...args);
