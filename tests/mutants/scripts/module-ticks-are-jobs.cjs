// A tick queued at the top of an ES module keeps its place among the promise jobs.
// Breaks: esm-entry-microtask
// Shown by: modules/promise-vs-tick-with-await.mjs

const { nextTick } = process;
process.nextTick = (callback, ...args) => {
  const caller = new Error().stack.split('\n')[2];
  if (/^ +at file:.*\.mjs:/.test(caller)) queueMicrotask(() => callback(...args));
  else nextTick(callback, ...args);
};
