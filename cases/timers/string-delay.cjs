// title: A delay given as a string is converted to a number
// rules: timer-delay-coercion, timer-list-order
// needs: setTimeout
// node: 10-
// always: output "3", "string 4", "4"

setTimeout(() => console.log('3'), 3);
setTimeout(() => console.log('string 4'), '4');
setTimeout(() => console.log('4'), 4);
