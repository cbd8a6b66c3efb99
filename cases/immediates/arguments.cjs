// title: An immediate passes its extra arguments to the callback
// rules: timer-arguments, immediate-fifo
// needs: setImmediate
// node: 10-
// always: output "one", "one two three four five"

const print = (...words) => console.log(words.join(' '));
setImmediate(print, 'one');
setImmediate(print, 'one', 'two', 'three', 'four', 'five');
