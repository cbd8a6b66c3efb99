// process.exit() lets ticks and microtasks run first.
// Breaks: exit-explicit
// Shown by: exit/explicit-drops-queues.cjs

const { exit } = process;
process.exit = (...args) => {
  process._tickCallback();
  exit(...args);
};
