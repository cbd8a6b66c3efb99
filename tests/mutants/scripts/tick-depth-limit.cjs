// After 1000 ticks, the next waits for the loop to turn.
// Breaks: tick-drains-fully
// Shown by: ticks/starve-immediate.cjs

const { nextTick } = process;
let count = 0;
process.nextTick = (...args) => void (++count % 1000 ? nextTick : setImmediate)(...args);
