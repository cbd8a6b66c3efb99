// title: The loop runs during a top-level await, and the module resumes in a drain
// rules: drain-between-immediates
// needs: setImmediate
// node: 14.8-
// always: output "before", "resumed", "after"

setImmediate(() => console.log('before'));
const turn = new Promise((resolve) => setImmediate(resolve));
setImmediate(() => console.log('after'));
await turn;
console.log('resumed');
