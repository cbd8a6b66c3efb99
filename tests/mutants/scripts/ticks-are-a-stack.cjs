// The newest tick runs first.
// Breaks: tick-fifo
// Shown by: ticks/arguments.cjs

const { nextTick } = process;
const stack = [];
process.nextTick = (callback, ...args) => {
  stack.push(() => callback(...args));
  nextTick(() => stack.pop()());
};
