// title: A zero timeout, then a promise reaction: the reaction runs first
// rules: sync-first, drain-after-callback
// needs: setTimeout
// node: 10-
// always: output "start", "end", "promise", "timeout"

console.log('start');
setTimeout(() => console.log('timeout'), 0);
Promise.resolve().then(() => console.log('promise'));
console.log('end');
