// A late interval makes up for the runs it missed.
// Breaks: interval-rearm
// Shown by: timers/interval-never-catches-up.cjs

const { setInterval } = globalThis;
globalThis.setInterval = (callback, delay, ...args) => {
  let due = performance.now() + delay;
  const timer = setInterval(() => {
    const now = performance.now();
    do {
      callback(...args);
      due += delay;
    } while (due <= now && !timer._destroyed);
  }, delay);
  return timer;
};
