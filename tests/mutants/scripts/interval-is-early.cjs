// An interval waits for nine tenths of its delay.
// Breaks: timer-not-early
// Shown by: delays/interval.cjs

const { setInterval } = globalThis;
globalThis.setInterval = (callback, delay, ...args) =>
  setInterval(callback, delay >= 20 ? 0.9 * delay : delay, ...args);
