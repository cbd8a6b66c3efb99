// clearTimeout takes effect only in the check phase.
// Breaks: timer-clear

const { clearTimeout } = globalThis;
globalThis.clearTimeout = (timer) => void setImmediate(clearTimeout, timer).unref();
