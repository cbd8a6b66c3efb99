// Every 1000th promise reaction waits for the loop to turn.
// Breaks: microtask-drains-fully
// Shown by: microtasks/starve-immediate.cjs

const { then } = Promise.prototype;
const nextTurn = () => new Promise((resolve) => setImmediate(resolve));
let count = 0;
Promise.prototype.then = function (onFulfilled, onRejected) {
  const source = ++count % 1000 ? this : then.call(nextTurn(), () => this);
  return then.call(source, onFulfilled, onRejected);
};
