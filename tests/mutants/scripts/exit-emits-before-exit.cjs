// process.exit() emits beforeExit.
// Breaks: before-exit
// Shown by: exit/explicit-drops-queues.cjs

const { exit } = process;
process.exit = (...args) => {
  process.emit('beforeExit', ...args);
  exit(...args);
};
