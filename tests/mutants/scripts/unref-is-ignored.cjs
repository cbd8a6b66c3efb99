// An unreferenced timer holds the loop open.
// Breaks: timer-unref
// Shown by: timers/ref-again.cjs

const prototype = Object.getPrototypeOf(setTimeout(() => {}).close());
prototype.unref = function () {
  return this;
};
