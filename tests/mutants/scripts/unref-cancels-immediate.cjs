// An unreferenced immediate never runs.
// Breaks: immediate-unref
// Shown by: immediates/unref-runs-in-turn.cjs

const sample = setImmediate(() => {});
clearImmediate(sample);
const prototype = Object.getPrototypeOf(sample);
const { unref } = prototype;
prototype.unref = function () {
  process.nextTick(() => this.hasRef() || clearImmediate(this));
  return unref.call(this);
};
