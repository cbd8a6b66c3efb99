// A tick gets only its first four arguments.
// Breaks: tick-fifo
// Shown by: ticks/arguments.cjs

const { nextTick } = process;
process.nextTick = (callback, ...args) => nextTick(callback, ...args.slice(0, 4));
