// queueMicrotask uses the tick queue.
// Breaks: microtask-one-queue
// Shown by: microtasks/one-queue.cjs

globalThis.queueMicrotask = (callback) => process.nextTick(callback);
