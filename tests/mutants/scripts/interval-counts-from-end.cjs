// An interval's delay counts from the end of its callback.
// Breaks: interval-rearm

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
