// process.exit() lets ticks and microtasks run first.
// Breaks: exit-explicit

const { exit } = process;
process.exit = (...args) => {
  process._tickCallback();
  exit(...args);
};
