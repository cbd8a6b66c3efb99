// Microtasks run after every tick, not after the last.
// Breaks: tick-drains-fully
// Shown by: ticks/nested-before-reaction.cjs

const { nextTick } = process;
const queue = [];
function runOne() {
  try {
    queue[0]();
  } finally {
    queue.shift();
    if (queue.length > 0) queueMicrotask(() => nextTick(runOne));
  }
}
process.nextTick = (callback, ...args) => {
  if (queue.push(() => callback(...args)) === 1) nextTick(runOne);
};
