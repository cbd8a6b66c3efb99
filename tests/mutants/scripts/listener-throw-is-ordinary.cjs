// An exception in an uncaughtException listener gives status 1.
// Breaks: throw-in-listener
// Shown by: errors/listener-throws.cjs

const { emit } = process;
process.emit = function (event, ...args) {
  try {
    return emit.call(this, event, ...args);
  } catch (error) {
    if (event === 'uncaughtException') return false;
    throw error;
  }
};
