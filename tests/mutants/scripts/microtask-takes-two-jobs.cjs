// queueMicrotask is a promise chain with one link too many.
// Breaks: microtask-one-queue
// Shown by: microtasks/one-queue.cjs

const { queueMicrotask } = globalThis;
globalThis.queueMicrotask = (callback) => queueMicrotask(() => queueMicrotask(callback));
