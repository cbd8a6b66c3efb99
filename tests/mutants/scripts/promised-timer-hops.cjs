// A promised timeout is resolved from the check phase.
// Breaks: timer-promises
// Shown by: timers/promise-shares-list.cjs

const timers = require('timers/promises');

const { setTimeout } = timers;
timers.setTimeout = async (...args) => timers.setImmediate(await setTimeout(...args));
