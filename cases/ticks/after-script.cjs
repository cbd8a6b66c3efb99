// title: A tick waits for the script to finish
// rules: sync-first
// needs: process.nextTick
// node: 10-
// always: output "start", "end", "tick"

console.log('start');
process.nextTick(() => console.log('tick'));
console.log('end');
