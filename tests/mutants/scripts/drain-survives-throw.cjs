// After a handled exception in a tick, the drain goes on.
// Breaks: throw-ends-drain
// Shown by: errors/handled-between-immediates.cjs

const { nextTick } = process;
process.nextTick = (callback, ...args) =>
  nextTick(() => {
    try {
      callback(...args);
    } catch (error) {
      if (!process.emit('uncaughtException', error, 'uncaughtException')) throw error;
    }
  });
