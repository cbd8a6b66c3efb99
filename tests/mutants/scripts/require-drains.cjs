// Ticks and microtasks run when a required module ends.
// Breaks: require-is-synchronous
// Shown by: modules/require-does-not-drain.cjs

const { prototype } = require('module');

const load = prototype.require;
prototype.require = function (name) {
  const exports = load.call(this, name);
  if (name.startsWith('.')) process._tickCallback();
  return exports;
};
