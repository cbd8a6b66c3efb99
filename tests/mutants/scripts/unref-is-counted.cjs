// Each call to unref() needs a call to ref() of its own.
// Breaks: timer-unref
// Shown by: timers/ref-again.cjs

const prototype = Object.getPrototypeOf(setTimeout(() => {}).close());
const { ref, unref } = prototype;
const counts = new WeakMap();
prototype.unref = function () {
  counts.set(this, (counts.get(this) ?? 0) + 1);
  return unref.call(this);
};
prototype.ref = function () {
  counts.set(this, Math.max((counts.get(this) ?? 0) - 1, 0));
  return counts.get(this) === 0 ? ref.call(this) : this;
};
