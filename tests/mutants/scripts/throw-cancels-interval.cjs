// An interval that throws is lost, as on Node 10.
// Breaks: throw-resumes-timers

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
