// No timeout waits for more than five seconds.
// Breaks: timer-not-early
// Shown by: delays/timeout.cjs

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, delay, ...args) =>
  setTimeout(callback, delay > 5000 && delay < 2 ** 31 ? 5000 : delay, ...args);
