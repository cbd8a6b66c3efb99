// title: A tick receives the arguments it was queued with
// rules: tick-fifo
// needs: process.nextTick
// node: 10-
// always: output "one", "one two three four five"

const print = (...words) => console.log(words.join(' '));
process.nextTick(print, 'one');
process.nextTick(print, 'one', 'two', 'three', 'four', 'five');
