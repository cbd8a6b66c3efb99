// Sending a signal keeps the loop alive until it arrives.
// Breaks: signal-listener-unreferenced
// Shown by: processes/signal-listener-holds-nothing.cjs

const { kill } = process;
process.kill = (...args) => {
  setImmediate(() => {});
  return kill(...args);
};
