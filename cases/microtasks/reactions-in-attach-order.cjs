// title: The reactions of one promise run in the order they were attached
// rules: reaction-order
// node: 10-
// always: output "resolved", "first", "second", "attached late"

let resolve;
const promise = new Promise((settle) => (resolve = settle));
promise.then(() => console.log('first'));
promise.then(() => console.log('second'));
resolve();
promise.then(() => console.log('attached late'));
console.log('resolved');
