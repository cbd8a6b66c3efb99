// queueMicrotask is a promise reaction, so its exception is a rejection.
// Breaks: throw-in-microtask
// Shown by: errors/handled-in-microtask.cjs

globalThis.queueMicrotask = (callback) => void Promise.resolve().then(callback);
