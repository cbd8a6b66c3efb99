// title: The reactions of two promises run in the order the promises were settled
// rules: reaction-order
// node: 10-
// always: output "b", "a"

const settle = {};
new Promise((resolve) => (settle.a = resolve)).then(() => console.log('a'));
new Promise((resolve, reject) => (settle.b = reject)).catch(() => console.log('b'));
settle.b();
settle.a();
