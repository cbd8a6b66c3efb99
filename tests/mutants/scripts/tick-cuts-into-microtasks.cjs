// A tick queued by a microtask does not wait for later microtasks.
// Breaks: tick-waits-for-microtasks
// Shown by: examples/every-queue.cjs

const { nextTick } = process;
process.nextTick = (callback, ...args) => {
  let waiting = true;
  const run = () => {
    if (!waiting) return;
    waiting = false;
    callback(...args);
  };
  nextTick(run);
  queueMicrotask(run);
};
