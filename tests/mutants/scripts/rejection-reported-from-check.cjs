// Unhandled rejections are reported from the check phase.
// Breaks: rejection-event
// Shown by: errors/rejection-reported.cjs

const { emit } = process;
process.emit = function (event, ...args) {
  if (event !== 'unhandledRejection' || this.listenerCount(event) === 0) {
    return emit.call(this, event, ...args);
  }
  setImmediate(() => emit.call(this, event, ...args));
  return true;
};
