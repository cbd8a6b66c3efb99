// Immediates run as a batch, as on Node 10.
// Breaks: drain-between-immediates
// Shown by: errors/rejection-between-immediates.cjs

const { setImmediate } = globalThis;
const queued = [];
globalThis.setImmediate = (callback, ...args) => {
  const immediate = setImmediate(() => {
    for (const member of queued.splice(0)) {
      if (member.immediate._destroyed && member.immediate !== immediate) continue;
      clearImmediate(member.immediate);
      member.run();
    }
  });
  queued.push({ immediate, run: () => callback(...args) });
  return immediate;
};
