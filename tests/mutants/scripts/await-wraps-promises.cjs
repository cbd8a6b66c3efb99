// await wraps a promise in another, as before ECMAScript 2019.
// Breaks: await-jobs
// Shown by: microtasks/async-returns-await.cjs

const Disguised = new Proxy(Promise, {});
Promise.prototype.constructor = Disguised;
globalThis.Promise = Disguised;
