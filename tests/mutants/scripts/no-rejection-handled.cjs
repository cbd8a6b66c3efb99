// rejectionHandled is never emitted.
// Breaks: rejection-handled-late

const { emit } = process;
process.emit = function (event, ...args) {
  return event === 'rejectionHandled' || emit.call(this, event, ...args);
};
