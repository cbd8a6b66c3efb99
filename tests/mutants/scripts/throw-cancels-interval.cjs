// An interval that throws is lost, as on Node 10.
// Breaks: throw-resumes-timers
// Shown by: errors/handled-in-interval.cjs

const { setInterval } = globalThis;
globalThis.setInterval = (callback, delay, ...args) => {
  const timer = setInterval(() => {
    try {
      callback(...args);
    } catch (error) {
      clearInterval(timer);
      throw error;
    }
  }, delay);
  return timer;
};
