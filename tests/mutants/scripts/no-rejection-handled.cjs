// rejectionHandled is never emitted.
// Breaks: rejection-handled-late
// Shown by: errors/rejection-handled-before-new.cjs

const { emit } = process;
process.emit = function (event, ...args) {
  return event === 'rejectionHandled' || emit.call(this, event, ...args);
};
