// Sending a signal keeps the loop alive until it arrives.
// Breaks: signal-listener-unreferenced

const { kill } = process;
process.kill = (...args) => {
  setImmediate(() => {});
  return kill(...args);
};
