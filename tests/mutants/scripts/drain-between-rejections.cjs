// Each report of a rejection is followed by a drain.
// Breaks: rejection-after-drain
// Shown by: errors/rejection-as-exception.cjs

const { emit } = process;
process.emit = function (event, ...args) {
  const heard = emit.call(this, event, ...args);
  if (event === 'unhandledRejection') process._tickCallback();
  return heard;
};
