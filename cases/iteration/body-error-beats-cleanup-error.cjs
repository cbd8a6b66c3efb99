// title: A failed cleanup is dropped if the loop body threw
// rules: for-await-close-errors
// node: 12-
// always: output "closing", "item"
const iterator = {
  [Symbol.asyncIterator]: () => iterator,
  next: async () => ({ value: 'item', done: false }),
  async return() {
    console.log('closing');
    throw new Error('cleanup failed');
  },
};

(async () => {
  for await (const item of iterator) throw new Error(item);
})().catch((error) => console.log(error.message));
