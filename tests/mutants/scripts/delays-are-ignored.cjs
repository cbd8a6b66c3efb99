// Every timeout has a delay of 1 ms.
// Breaks: timer-not-early

const { setTimeout } = globalThis;
globalThis.setTimeout = (callback, _delay, ...args) => setTimeout(callback, 1, ...args);
