// An unreferenced timer holds the loop open.
// Breaks: timer-unref

const prototype = Object.getPrototypeOf(setTimeout(() => {}).close());
prototype.unref = function () {
  return this;
};
