// process.exit() emits beforeExit.
// Breaks: before-exit

const { exit } = process;
process.exit = (...args) => {
  process.emit('beforeExit', ...args);
  exit(...args);
};
