// A promised timeout waits for nine tenths of its delay.
// Breaks: timer-not-early
// Shown by: delays/promised-timeout.cjs

const timers = require('node:timers/promises');
const { setTimeout } = timers;
timers.setTimeout = (delay, ...rest) => setTimeout(delay >= 20 ? 0.9 * delay : delay, ...rest);
