// clearTimeout does not know an id that is a string.
// Breaks: timer-clear

const { clearTimeout } = globalThis;
globalThis.clearTimeout = (timer) => {
  if (typeof timer !== 'string') clearTimeout(timer);
};
