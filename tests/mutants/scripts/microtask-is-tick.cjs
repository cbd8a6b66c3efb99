// queueMicrotask uses the tick queue.
// Breaks: microtask-one-queue

globalThis.queueMicrotask = (callback) => process.nextTick(callback);
