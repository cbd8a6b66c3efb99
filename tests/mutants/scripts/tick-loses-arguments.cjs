// A tick gets only its first four arguments.
// Breaks: tick-fifo

const { nextTick } = process;
process.nextTick = (callback, ...args) => nextTick(callback, ...args.slice(0, 4));
