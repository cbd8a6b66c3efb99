// title: A failed cleanup is thrown from a loop that was left with break
// rules: for-await-close-errors
// node: 12-
// always: output "item", "closing", "cleanup failed"
const iterator = {
  [Symbol.asyncIterator]: () => iterator,
  next: async () => ({ value: 'item', done: false }),
  async return() {
    console.log('closing');
    throw new Error('cleanup failed');
  },
};

(async () => {
  for await (const item of iterator) {
    console.log(item);
    break;
  }
  console.log('after');
})().catch((error) => console.log(error.message));
