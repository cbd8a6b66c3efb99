// Overdue timers run in the order of their deadlines, as from one heap.
// Breaks: timer-list-order
// Shown by: timers/overdue-list-by-list.cjs

const { setTimeout } = globalThis;
const waiting = [];
globalThis.setTimeout = (callback, delay, ...args) => {
  const timer = setTimeout(() => {
    const earlier = waiting.filter((other) => other.deadline < deadline);
    for (const other of earlier.sort((a, b) => a.deadline - b.deadline)) {
      if (other.timer._destroyed) continue;
      clearTimeout(other.timer);
      other.run();
    }
    callback(...args);
  }, delay);
  const deadline = timer._idleStart + timer._idleTimeout;
  waiting.push({ timer, deadline, run: () => callback(...args) });
  return timer;
};
