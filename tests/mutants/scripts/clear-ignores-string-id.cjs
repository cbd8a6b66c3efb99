// clearTimeout does not know an id that is a string.
// Breaks: timer-clear
// Shown by: timers/clear-by-id.cjs

const { clearTimeout } = globalThis;
globalThis.clearTimeout = (timer) => {
  if (typeof timer !== 'string') clearTimeout(timer);
};
