// A timeout of 0 is an immediate.
// Breaks: timer-delay-coercion
// Shown by: timers/zero-delay-is-one.cjs

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, delay, ...args) =>
  delay === 0 ? setImmediate(callback, ...args) : setTimeout(callback, delay, ...args);
