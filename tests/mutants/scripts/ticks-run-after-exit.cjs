// Ticks queued by an exit listener run.
// Breaks: exit-microtasks

process.on('exit', () => {
  process.nextTick = (callback, ...args) => queueMicrotask(() => callback(...args));
});
