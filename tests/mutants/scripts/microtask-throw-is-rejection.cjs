// queueMicrotask is a promise reaction, so its exception is a rejection.
// Breaks: throw-in-microtask

globalThis.queueMicrotask = (callback) => void Promise.resolve().then(callback);
