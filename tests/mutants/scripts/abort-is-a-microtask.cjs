// abort() runs the listeners from a microtask.
// Breaks: abort-is-synchronous
// Shown by: abort/listeners-at-once.cjs

const { abort } = AbortController.prototype;
AbortController.prototype.abort = function (reason) {
  queueMicrotask(() => abort.call(this, reason));
};
