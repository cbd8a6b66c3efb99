// A timeout waits for nine tenths of its delay.
// Breaks: timer-not-early
// Shown by: delays/timeout.cjs

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, delay, ...args) =>
  setTimeout(callback, delay >= 20 ? 0.9 * delay : delay, ...args);
