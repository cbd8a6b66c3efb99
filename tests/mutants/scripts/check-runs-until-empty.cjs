// An immediate set by the last of a batch runs in the same phase.
// Breaks: immediate-next-iteration
// Shown by: immediates/nested-waits-an-iteration.cjs

const { setImmediate } = globalThis;
const queued = [];
function runNested() {
  if (queued.length === 0 || queued.some((entry) => !entry.nested)) return;
  clearImmediate(queued[0].immediate);
  queued[0].run();
}
let depth = 0;
globalThis.setImmediate = (callback, ...args) => {
  const entry = {
    nested: depth > 0,
    run() {
      queued.splice(queued.indexOf(entry), 1);
      depth++;
      try {
        callback(...args);
      } finally {
        depth--;
      }
      process.nextTick(runNested);
    },
  };
  queued.push(entry);
  return (entry.immediate = setImmediate(entry.run));
};
