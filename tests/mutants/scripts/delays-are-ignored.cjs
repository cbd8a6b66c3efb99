// Every timeout has a delay of 1 ms.
// Breaks: timer-not-early
// Shown by: timers/shorter-delay-first.cjs

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, _delay, ...args) => setTimeout(callback, 1, ...args);
