// An interval is put back before its callback runs.
// Breaks: interval-rearm

globalThis.setInterval = (callback, delay, ...args) => {
  const timer = setTimeout(() => {
    timer.refresh();
    callback(...args);
  }, delay);
  return timer;
};
