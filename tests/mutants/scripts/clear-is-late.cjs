// clearTimeout takes effect only in the check phase.
// Breaks: timer-clear
// Shown by: timers/clear-by-id.cjs

const { clearTimeout } = globalThis;
globalThis.clearTimeout = (timer) => void setImmediate(clearTimeout, timer).unref();
