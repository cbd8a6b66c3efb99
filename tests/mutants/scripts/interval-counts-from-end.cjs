// An interval's delay counts from the end of its callback.
// Breaks: interval-rearm
// Shown by: timers/interval-counts-from-start.cjs

globalThis.setInterval = (callback, delay, ...args) => {
  const timer = setTimeout(() => {
    try {
      callback(...args);
    } finally {
      timer.refresh();
    }
  }, delay);
  return timer;
};
