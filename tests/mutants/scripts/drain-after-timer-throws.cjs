// After a handled exception in a timer, the drain comes before the next timer.
// Breaks: throw-resumes-timers
// Shown by: errors/handled-in-timer.cjs

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, delay, ...args) =>
  setTimeout(() => {
    try {
      callback(...args);
    } catch (error) {
      if (!process.emit('uncaughtException', error, 'uncaughtException')) throw error;
    }
  }, delay);
