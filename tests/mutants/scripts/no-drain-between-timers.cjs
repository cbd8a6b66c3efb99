// Timers of one delay run as a batch, as on Node 10.
// Breaks: drain-between-timers
// Shown by: microtasks/after-silent-timer.cjs

const { setTimeout } = globalThis;
const batches = new Map();
globalThis.setTimeout = (callback, delay, ...args) => {
  const batch = batches.get(delay) ?? [];
  batches.set(delay, batch);
  const timer = setTimeout(() => {
    batches.delete(delay);
    for (const member of batch) {
      if (member.timer._destroyed) continue;
      clearTimeout(member.timer);
      member.run();
    }
  }, delay);
  batch.push({ timer, run: () => callback(...args) });
  return timer;
};
