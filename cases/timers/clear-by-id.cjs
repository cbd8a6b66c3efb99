// title: A timer can be cleared by its id, as a number or a string
// rules: timer-clear
// needs: setTimeout
// node: 16-
// always: output "cleared", "kept"

clearTimeout(Number(setTimeout(() => console.log('by number'), 1)));
clearTimeout(String(Number(setTimeout(() => console.log('by string'), 1))));
setTimeout(() => console.log('kept'), 1);
console.log('cleared');
