// Ticks queued by an exit listener run.
// Breaks: exit-microtasks
// Shown by: exit/listener-microtasks-run.cjs

process.on('exit', () => {
  process.nextTick = (callback, ...args) => queueMicrotask(() => callback(...args));
});
