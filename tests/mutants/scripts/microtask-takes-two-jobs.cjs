// queueMicrotask is a promise chain with one link too many.
// Breaks: microtask-one-queue

const { queueMicrotask } = globalThis;
globalThis.queueMicrotask = (callback) => queueMicrotask(() => queueMicrotask(callback));
