// title: Ticks run in the order they were queued
// rules: tick-fifo
// needs: process.nextTick
// node: 10-
// always: output "a", "b", "c"

process.nextTick(() => console.log('a'));
process.nextTick(() => console.log('b'));
process.nextTick(() => console.log('c'));
