// An interval is put back before its callback runs.
// Breaks: interval-rearm
// Shown by: timers/interval-behind-timeout.cjs

globalThis.setInterval = (callback, delay, ...args) => {
  const timer = setTimeout(() => {
    timer.refresh();
    callback(...args);
  }, delay);
  return timer;
};
